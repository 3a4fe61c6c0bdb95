"""Calling the API of a real site. Nothing here needs Django to be set up."""

import requests

PRINT_TOKEN = """from webapp.accounts import models, tokens
print(tokens.create_token(models.User.objects.create_user("{role}@example.edu", role="{role}"), "script"))"""


def checked(response, status):
    assert response.status_code in ([status] if status else range(200, 300)), response.content
    return response.json() if response.content else None


def token_for(site, role="teacher"):
    return site.python(PRINT_TOKEN.format(role=role)).strip()


class RemoteCaller:
    def __init__(self, site, token):
        self.site, self.token = site, token

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False  # no proxy stands between a test and its own server
            headers = {"Authorization": f"Bearer {self.token}"}
            return session.request(method, f"{self.site.url}/api{path}", headers=headers, timeout=120, **options)

    def __call__(self, method, path, body=None, **options):
        return checked(self.request(method, path, json=body, **options), None)

    def new_check(self, files):
        """Returns the assignment's id, without waiting for its check."""
        body = {"course": "History", "name": "Essay", "settings": {"paraphrase": False}}
        pk = self("POST", "/assignments", body)["id"]
        self("POST", f"/assignments/{pk}/uploads", files=[("files", file) for file in files.items()])
        return pk

    def finished(self, pk):
        return self.site.wait_for(lambda: (c := self("GET", f"/assignments/{pk}/check"))["state"] != "running" and c)
