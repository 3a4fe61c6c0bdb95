"""A reviewer's way from the queue to an outcome and its case file, in a real browser."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.support.checks import PASSWORD
from tests.support.review import case_of, decide
from webapp.review.models import Case
from webapp.scans.rulings import Decision


@pytest.fixture
def queue(page, live_server, scan, teacher, reviewer):
    decide(teacher, case_of(scan.assignment), note="The last paragraph is the same.")
    page.goto(live_server.url)
    page.get_by_label("Email").fill(reviewer.email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="Review", exact=True).click()
    return page


def test_from_the_queue_to_an_outcome_and_its_case_file(queue):
    page = queue
    first = page.locator("tbody tr").first
    expect(first).to_contain_text("Referred")
    first.get_by_role("checkbox").check()
    page.get_by_label("For the ticked pairs").select_option(label="Assign to Rae Reviewer")
    page.get_by_role("button", name="Apply").click()
    page.get_by_role("link", name="assigned to you").click()
    expect(page.locator("tbody tr")).to_have_count(1)

    page.get_by_role("link", name="Student 1 and Student 2").click()
    panel = page.locator("#decision")
    expect(panel).to_contain_text("The last paragraph is the same.")
    copier, copied = (panel.get_by_role("group", name=name) for name in ("Student 1", "Student 2"))
    copier.get_by_label("Upheld").check()
    copier.get_by_text("Hearing, response and sanction").click()
    copier.get_by_label("Sanction").fill("A mark of zero")
    copied.get_by_label("Dismissed").check()
    panel.get_by_label("Note").first.fill("The panel heard both.")
    page.reload()  # what was typed is kept
    panel.get_by_role("button", name="Save outcome").click()
    expect(panel).to_contain_text("Closed: upheld")

    page.get_by_text("Case file", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="For a panel").click()
    text = " ".join(sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(download.value.path()))
    for expected in (
        "Student 1",
        "Student 2",
        "Outcome: upheld",
        "Dismissed",
        "A mark of zero",
        "The panel heard both.",
        "Rae Reviewer",
    ):
        assert expected in " ".join(text.split())

    page.get_by_role("navigation", name="Main").get_by_role("link", name="Review").click()
    expect(page.locator("tbody tr")).to_have_count(3)


def test_a_bulk_decision_does_not_overwrite_what_a_teacher_decided_meanwhile(queue, assignment, teacher):
    page = queue
    page.get_by_role("link", name="with no decision yet").click()
    page.get_by_label("Tick all on this page").check()
    decide(teacher, case_of(assignment, "Student 3", "Student 4"), Decision.POOR_PRACTICE)
    page.get_by_label("For the ticked pairs").select_option(label="Permitted collaboration")
    page.get_by_label("Note").fill("A lab group.")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("alert").first).to_contain_text("Tess Teacher changed 1 of these pairs")

    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("status")).to_contain_text("Saved for 2 pairs")
    decisions = sorted(Case.objects.values_list("decision", flat=True))
    assert decisions == ["permitted", "permitted", "poor_practice", "referred"]
