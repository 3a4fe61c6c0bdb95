import pytest

from tests.support.checks import add_work, check, essay
from webapp.archive import switches, upkeep
from webapp.courses.models import Course, Document

PARAGRAPH = essay("taken", 70)
HIDDEN = f"{essay('before', 90)} My xylograph of marmalade.\n\n{PARAGRAPH}\n\n{essay('after', 90)}"


@pytest.fixture
def hidden(stranger, admin):
    """Work in a course that the teacher cannot see, handed in before the archive was turned on."""
    stranger.name = "Ottoline Farthing"
    stranger.save()
    course = Course.objects.create(name="Zoologycourse")
    course.teachers.add(stranger)
    brief = course.assignments.create(name="Zoologybrief", paraphrase=False)
    work = add_work(brief, {"Zephyrine Quillfeather": HIDDEN, "Bystander": essay("bystander")})[
        "Zephyrine Quillfeather"
    ]
    Document.objects.filter(submission=work).update(facts={"author": "Quillfeather", "sha256": "f" * 64})
    brief.submissions.update(created_at="2026-03-14T12:00Z")
    switches.turn(admin, on=True)
    upkeep.keep_up()
    return work


@pytest.fixture
def copier(hidden, assignment, teacher):
    texts = {"Cy Copier": f"{essay(1, 100)}\n\n{PARAGRAPH}", "Ann Lee": essay(2), "Bo Chen": essay(3)}
    work = add_work(assignment, texts)["Cy Copier"]
    check(assignment, teacher)
    return work
