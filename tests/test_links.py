"""A web address in place of a text is never compared as if it were one word."""

import pytest

from plagcheck import compare
from plagcheck.checks.joining import ReadFile, join
from plagcheck.reading import Document, Limits
from tests.support.checks import add_work, check
from tests.support.command import run, write
from tests.support.essays import class_texts
from webapp.accounts.models import User
from webapp.courses import materials
from webapp.courses.models import Assignment, Course, Kind

LINK = "https://example.org/rivers"


@pytest.mark.parametrize(
    ("text", "status"), [(LINK, "link"), (f" <{LINK}>\nwww.example.org\n", "link"), (f"{LINK} says so", "compared")]
)
def test_a_typed_answer_of_only_links_is_listed_as_one(text, status):
    assert join("Ann", [ReadFile("Typed", "", Document(text))], Limits()).status == status


@pytest.mark.parametrize("kind", [Kind.TEMPLATE, Kind.SOURCE])
def test_a_pasted_link_is_listed_and_the_report_says_that_it_played_no_part(db, kind):
    assignment = Assignment.objects.create(course=Course.objects.create(name="Rivers"), name="Essay", paraphrase=False)
    add_work(assignment, class_texts())
    added = materials.add_text(assignment, User.objects.create(email="t@example.org"), kind, "", LINK)
    assert "links are not followed" in added.documents.get().reason
    assert [notice.code for notice in check(assignment).notices] == [f"checks.unread_{kind}s"]


def test_the_command_says_that_links_are_not_followed(tmp_path, monkeypatch, capfdbinary):
    monkeypatch.chdir(tmp_path)
    write({"class/a.txt": "Words"})
    assert "links are not followed" in run(capfdbinary, "compare", "class", "--source", LINK).errors


@pytest.mark.parametrize("given", [{"sources": {"Page": LINK}}, {"templates": [LINK]}])
def test_the_library_says_so_too(given):
    assert [notice.code for notice in compare(class_texts(), paraphrase=False, **given).notices] == ["reading.links"]
