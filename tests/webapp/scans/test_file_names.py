"""A stored file has no suffix, so the reader is told the name that it was handed in under."""

from tests.support.checks import run_jobs
from tests.support.essays import essay
from tests.support.uploading import hand_in
from webapp.courses.models import Document


def test_markdown_is_read_as_markdown_and_its_marks_are_stored(assignment):
    hand_in(assignment, {"Ann Lee.md": f"# The flood\n\n<img src='a.png'>\n\n{essay(1)}".encode()})
    run_jobs()
    content = Document.objects.get().content
    assert (content.text, content.marks) == (f"The flood\n\n{essay(1)}", (("heading", 0, 9, ""),))
