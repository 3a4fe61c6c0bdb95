"""From a quiz's export to a case file, in a real browser."""

import pypdfium2
from playwright.sync_api import expect

from tests.browser.test_uploading import SLOW, fill_in, real, start  # noqa: F401 (a fixture)
from tests.support.exercises import choices, copied, moodle_quiz


def test_a_quiz_export_leads_to_a_grid_and_a_case_file(real):  # noqa: F811
    page = real
    fill_in(page, {"quiz.csv": moodle_quiz(copied(choices()))})
    start(page)

    entries = page.locator("#entries .entry")
    expect(entries).to_have_count(1, **SLOW)
    expect(entries).to_contain_text("They gave the same wrong answer to")
    page.get_by_role("link", name="By question").click()
    expect(page.get_by_role("heading", name="Which fits gap 1?")).to_be_visible()
    page.go_back()

    entries.get_by_role("link", name="Ann Abara and Bo Brandt").click()
    rows = page.locator("#answers tbody tr")
    expect(rows).to_have_count(30)
    expect(rows.first).to_contain_text("Wrong")
    expect(page.locator("#answers thead")).to_contain_text("Finished 2 March 2026 9:11 AM")
    question = rows.first.locator("th bdi").first.inner_text()

    page.get_by_text("Case file", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="For a panel").click()
    text = " ".join(sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(download.value.path()))
    for expected in ("Ann Abara", "Bo Brandt", "same wrong answer", question, "Right answer:", "9:11 AM"):
        assert expected in " ".join(text.split())
