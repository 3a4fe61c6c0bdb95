"""Reading a page as a person would."""

from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser


def visit(client, name, *arguments, **query):
    response = client.get(reverse(f"scans:{name}", args=[getattr(thing, "pk", thing) for thing in arguments]), query)
    return parse(response)


def parse(response):
    assert response.status_code == 200
    return LexborHTMLParser(response.text)


def texts(node, selector):
    return [" ".join(found.text().split()) for found in node.css(selector)]


def words(node, selector="main"):
    return " ".join(texts(node, selector))


def by_name(assignment):
    return {submission.name: submission for submission in assignment.submissions.all()}


def sign_in(page, live_server, client, user):
    """Hand a browser the session that the test client has made."""
    client.force_login(user)
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": live_server.url}]
    )
