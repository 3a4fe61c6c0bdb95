"""Drafts are labelled as drafts, and the pair page and case file say what came first."""

import pypdfium2
import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from tests.support import checks
from tests.support.dated import dated_rtf
from tests.support.essays import essay, zipped
from tests.support.pages import texts, visit, words
from webapp.courses import uploads

PASSAGE = essay("passage", 70)
FINALS = {"Dina Vogel": f"{essay('dina', 500)}\n\n{PASSAGE}", "Omar Reyes": f"{essay('omar')}\n\n{PASSAGE}"}


def printed(response):
    pages = pypdfium2.PdfDocument(response.content)
    return " ".join(word for page in pages for word in page.get_textpage().get_text_range().split())


def upload(assignment, teacher, name, content):
    uploads.add_files(assignment, teacher, [(name, ContentFile(content))])
    checks.run_jobs()


def test_an_earlier_attempt_that_had_a_passage_is_shown_with_the_dates(client, assignment, teacher):
    attempts = {
        "Essay_dvogel_attempt_2026-03-02-10-00-00_essay": dated_rtf(f"{essay('dina', 140)}\n\n{PASSAGE}", 1, 2),
        "Essay_dvogel_attempt_2026-03-14-21-05-33_essay": dated_rtf(FINALS["Dina Vogel"], 1, 14),
        "Essay_oreyes_attempt_2026-03-13-08-00-00_essay": dated_rtf(essay("something else"), 12, 13),
        "Essay_oreyes_attempt_2026-03-15-23-59-00_essay": dated_rtf(FINALS["Omar Reyes"], 15, 15),
    }
    upload(assignment, teacher, "gradebook.zip", zipped(attempts, ".rtf", bytes))
    dina, omar = assignment.submissions.order_by("name")

    page = visit(client, "pair", dina, omar)
    assert texts(page, "#chronology .stack > p") == [
        "Earlier attempt 1. Of this work's versions, it is the first with passage 1.",
        "The work compared.",
        "Earlier attempt 1. It has none of the passages.",
        "The work compared.",
    ]
    final = page.css("#chronology dl")[1]
    assert (
        dict(zip(texts(final, "dt"), texts(final, "dd"), strict=True)).items()
        >= {
            "Handed in": "14 Mar 2026, 21:05*",
            "File created": "1 Mar 2026, 09:30*",
            "File last changed": "14 Mar 2026, 09:30*",
        }.items()
    )
    assert "almost nothing with the student's earlier attempt" in words(visit(client, "submission", omar))
    assert "almost nothing" not in words(visit(client, "submission", dina))

    address = reverse("exports:case_file", args=[dina.pk, omar.pk])
    whole, omars = printed(client.get(address)), printed(client.get(address, {"copy": "b"}))
    assert all(fact in whole for fact in ("the first with passage 1", "Handed in: 14 March 2026, 21:05"))
    assert "Handed in: 15 March 2026, 23:59" in omars
    assert "21:05" not in omars


@pytest.mark.parametrize(("called", "label"), [("First drafts", "draft"), ("Last term", "earlier work")])
def test_a_students_own_source_is_labelled_and_an_unlike_draft_noticed(client, assignment, teacher, called, label):
    earlier = assignment.course.assignments.create(name=called, paraphrase=False)
    before = {"Dina Vogel": f"{essay('long', 500)}\n\n{PASSAGE}", "Omar Reyes": essay("other")}
    upload(earlier, teacher, "work.zip", zipped(before))
    assignment.earlier.add(earlier)
    upload(assignment, teacher, "work.zip", zipped(FINALS))
    dina, omar = assignment.submissions.order_by("name")

    report = words(visit(client, "report", assignment), ".entry h3")
    assert f"Omar Reyes and Dina Vogel ({label})" in report
    assert "(2)" not in report
    exported = client.get(reverse("exports:scan", args=[assignment.scans.current().get().pk, "json"])).json()
    assert f"Dina Vogel ({label})" in [pair["b"] for pair in exported["pairs"]]
    assert "Draft or earlier work 1. Of this work's versions" in words(visit(client, "pair", dina, omar), "#chronology")
    assert ("own draft" in words(visit(client, "submission", omar))) == (label == "draft")
