from playwright.sync_api import expect

from webapp.accounts.tokens import create_token


def test_the_api_docs_work_under_the_content_security_policy_with_nothing_from_elsewhere(live_server, page, teacher):
    requested, complaints = [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))

    assert "default-src 'self'" in page.goto(f"{live_server.url}/api/").headers["content-security-policy"]
    page.get_by_role("button", name="Authorize").click()
    page.locator(".modal-ux input").fill(create_token(teacher, "docs"))
    page.locator(".modal-ux button.authorize").click()
    page.locator(".modal-ux button.btn-done").click()
    page.get_by_text("Who Am I").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text(teacher.email, timeout=60_000)
    assert complaints == []
    assert [url for url in requested if not url.startswith((live_server.url, "data:"))] == []
