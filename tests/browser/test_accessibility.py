"""Every page of the product: axe-core in light and dark, the content security policy, and a 375 px screen."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support import tour
from tests.support.pages import sign_in

# Addresses that take a key which the tour does not have. None is a page: they act, redirect or give a file.
NOT_PAGES = (
    "accounts:cancel_invitation",
    "accounts:change_role",
    "accounts:deactivate",
    "accounts:reactivate",
    "accounts:revoke_token",
    "api",
    "courses:choose",
    "courses:discard_upload",
    "courses:download",
    "courses:upload",
    "exports:",
    "scans:email_report",
    "openid_connect",
    "review:alike",
    "review:retry_",
)
WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
COLOURS = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}  # all that the scheme can change
RUN_AXE = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)}`));
}"""
WATCH_POLICY = "addEventListener('securitypolicyviolation', (e) => console.error(`CSP ${e.violatedDirective}`))"


def faults(page):
    page.evaluate("document.querySelectorAll('details.fold').forEach((fold) => fold.open = true)")
    page.evaluate(AXE_SCRIPT)
    found = []
    for scheme, rules in (("light", WCAG), ("dark", COLOURS)):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme} {fault}" for fault in page.evaluate(RUN_AXE, rules)]
    page.set_viewport_size({"width": 375, "height": 800})
    if page.evaluate("document.documentElement.scrollWidth") > 375:
        found.append("it scrolls sideways at 375 px")
    page.set_viewport_size({"width": 1280, "height": 900})
    return found


def test_no_page_has_a_fault(page, live_server, client, admin):
    client.force_login(admin)
    admin.refresh_from_db()
    private, public = tour.furnish(admin)
    unvisited = {name for name, _ in tour.url_names()} - {*private, *public}
    assert [name for name in unvisited if not name.startswith(NOT_PAGES)] == [], "add the new page to the tour"

    errors, found = [], {}
    page.add_init_script(WATCH_POLICY)
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and "/nowhere/" not in page.url and errors.append(line.text))

    def inspect(name):
        found[name] = errors + faults(page)
        errors.clear()

    for name, address in public.items():
        page.goto(live_server.url + address)
        inspect(name)
    sign_in(page, live_server, client, admin)
    for name, address in private.items():
        response = client.get(address)
        assert response.status_code != 404 or name == "not found", name
        if b"<html" in getattr(response, "content", b""):
            assert "'unsafe-" not in response.headers["Content-Security-Policy"]
            page.goto(live_server.url + address)
            inspect(name)

    page.goto(live_server.url + private["scans:search"])
    page.get_by_label("Paste a sentence").fill("free buses and traffic")
    page.get_by_role("button", name="Search", exact=True).click()
    page.wait_for_selector(".snippet")
    inspect("search: results")
    page.goto(live_server.url + private["scans:settings"])
    page.evaluate("document.querySelector('main form').noValidate = true")
    page.get_by_label("Score threshold").fill("7")
    page.get_by_role("button", name="Save and check again").click()
    page.wait_for_selector(".errorlist")
    inspect("settings: refused")

    assert len(found) > 40
    assert {name: problems for name, problems in found.items() if problems} == {}
