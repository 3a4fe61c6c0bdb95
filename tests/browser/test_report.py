"""A teacher reading a report, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import checks
from tests.support.essays import zipped
from tests.support.pages import sign_in
from webapp.courses import sample
from webapp.review.models import Case

expect.set_options(timeout=30_000)
IN_VIEW = """(element) => {
    const own = element.getBoundingClientRect(), pane = element.closest(".prose").getBoundingClientRect();
    return own.top >= pane.top && own.bottom <= pane.bottom;
}"""


@pytest.fixture
def page(page, live_server, client, teacher):
    sign_in(page, live_server, client, teacher)
    page.emulate_media(reduced_motion="reduce")
    return page


def test_a_teacher_goes_from_upload_to_referral(page, live_server, monkeypatch, tmp_path):
    monkeypatch.setenv("PLAGCHECK_MODEL", str(tmp_path))
    page.goto(live_server.url)
    page.get_by_label("Assignment").fill("Buses")
    page.get_by_label("Course", exact=True).fill("Geography")
    page.set_input_files("input[name=work]", [{"name": "class.zip", "mimeType": "", "buffer": zipped(sample.essays())}])
    page.get_by_role("button", name="Start the check").click()
    expect(page.get_by_role("heading", name="Checking the class")).to_be_visible()

    checks.run_jobs()
    page.wait_for_selector("body:has(#entries):not(:has(#progress, #news))")
    expect(page.get_by_role("link", name="Start reviewing")).to_be_visible()
    expect(page.get_by_role("heading", name="A group of 3")).to_be_visible()
    page.get_by_label("Name or rare term").fill("beckett")
    expect(page.locator(".entry")).to_have_count(1)
    page.locator(".entry").get_by_role("link").click()

    expect(page.get_by_role("heading", level=1)).to_contain_text("Amara Nwosu")
    expect(page.locator("#text-b mark").first).to_be_visible()
    page.get_by_label("Referred").check()
    page.get_by_label("Note").fill("Almost word for word.")
    page.get_by_role("button", name="Save decision").click()
    expect(page.locator(".timeline")).to_contain_text("Almost word for word.")

    page.get_by_role("link", name="Buses").click()
    expect(page.locator(".entry", has_text="Tom Beckett")).to_contain_text("Referred")
    expect(page.locator("#totals")).to_contain_text(re.compile(r"1 of \d"))
    referred = Case.objects.awaiting_outcome().get()
    assert {referred.a.name, referred.b.name} == set(sample.PLANTED["copy"])


def test_moving_a_threshold_shows_what_it_would_flag_and_changes_nothing(page, live_server, scan):
    page.goto(live_server.url + scan.get_absolute_url())
    slider = page.get_by_label("or a cosine from")
    slider.press("Home")
    expect(page.locator("#preview")).to_contain_text("against 4 now")
    expect(page.get_by_role("heading", name="A group of 8")).to_be_visible()
    expect(page.locator("output[for=cosine]")).to_have_text("0.01")
    expect(slider).to_be_focused()
    assert scan.assignment.scans.count() == 1

    page.get_by_role("link", name="Reset").click()
    expect(page.get_by_role("heading", name="A group of 3")).to_be_visible()


def test_a_passage_brings_its_twin_into_view_and_can_be_set_aside(page, live_server, assignment):
    one, two = checks.essay("one", 70), checks.essay("two", 70)
    essays = {
        "Ann": f"{one}\n\n{checks.essay('a', 1200)}\n\n{two}",
        "Ben": f"{two}\n\n{checks.essay('b', 1200)}\n\n{one}",
    }
    checks.add_work(assignment, essays | {f"Honest {n}": checks.essay(n) for n in range(4)})
    page.goto(live_server.url + checks.check(assignment).pairs.get(rank=1).get_absolute_url())

    def in_view():
        return [name for name in ("a1", "a2", "b1", "b2") if page.locator(f"#{name}").evaluate(IN_VIEW)]

    assert in_view() == ["a1", "b1"]
    page.keyboard.press("ArrowLeft")
    assert in_view() == ["a2", "b2"]
    page.locator("#a1").click()
    assert in_view() == ["a1", "b1"]
    page.get_by_label("Note").press("ArrowRight")
    expect(page.locator("#about")).to_contain_text("Passage 1 of 2: 70 words match; nobody else has it")
    page.locator(".terms button").first.click()
    expect(page.locator(".found")).to_have_count(2)

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Set aside for the class").click()
    expect(page.get_by_text("Checking again.")).to_be_visible()
    page.get_by_label("Note").fill("Half a thought")
    checks.run_jobs()
    expect(page.locator("#news")).to_be_visible()
    expect(page.get_by_label("Note")).to_have_value("Half a thought")
    page.get_by_role("link", name="Reload this page").click()
    expect(page.locator("#about")).to_contain_text("1 passage.")
    expect(page.locator(".why")).to_have_text(["Handed out"] * 2)


def test_a_page_that_is_watching_a_check_goes_to_sign_in_when_the_session_ends(page, live_server, assignment):
    assignment.scans.create()
    page.goto(live_server.url + assignment.get_absolute_url())
    page.context.clear_cookies()
    page.wait_for_url(re.compile("sign-in"))
