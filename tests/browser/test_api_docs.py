from webapp.api.urls import api


def test_the_api_docs_are_whole_and_load_nothing_from_elsewhere(live_server, page):
    requested, complaints = [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))

    assert "default-src 'self'" in page.goto(f"{live_server.url}/api/").headers["content-security-policy"]
    assert complaints == []
    assert [url for url in requested if not url.startswith(live_server.url)] == []

    paths = api.get_openapi_schema()["paths"]
    assert set(page.locator("li > h3").all_inner_texts()) == {f"{m.upper()} {p}" for p in paths for m in paths[p]}
    assert "list of file" in page.locator("#upload_files").inner_text()
    assert "number, 0.01 to 1" in page.locator("#Settings + div").inner_text()
    assert page.evaluate("[...document.querySelectorAll('a[href^=\"#\"]')].every(a => document.querySelector(a.hash))")
