"""Two programs side by side, in a real browser."""

from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from tests.support import checks
from tests.support.pages import by_name, sign_in
from tests.support.programs import program, renamed, written
from tests.support.uploading import hand_in


def test_a_file_or_a_block_is_brought_into_view(page, live_server, client, teacher, assignment):
    def project(name, seed):
        return {f"{name}/src/Part{n}.java": written(program((seed, n)), "java") for n in range(3)}

    files = project("Ann Lee", 0) | project("Cy Diaz", 1) | project("Bo Yu", 2)
    hand_in(assignment, files | {"Bo Yu/src/Part0.java": renamed(files["Ann Lee/src/Part2.java"])})
    checks.run_jobs()
    work = by_name(assignment)
    sign_in(page, live_server, client, teacher)
    page.goto(live_server.url + reverse("scans:pair", args=[work["Ann Lee"].pk, work["Bo Yu"].pk]))
    page.locator(".pane-a .files a").first.click()
    expect(page.locator("#text-a [data-line='1']").first).to_be_in_viewport()
    expect(page.locator("#a1")).not_to_be_in_viewport()
    page.locator("#b1").click()
    expect(page.locator("#a1")).to_be_in_viewport()
    assert Axe().run(page).violations_count == 0
