"""Calling the API as a script would: in the test's own process, or on a real site."""

import json

import requests
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from webapp.accounts.tokens import create_token


class Caller:
    def __init__(self, user):
        self.token = create_token(user, "script")
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"}, enforce_csrf_checks=True)

    def request(self, method, path, body=None):
        content = "" if body is None else json.dumps(body)
        return self.client.generic(method, f"/api{path}", content, "application/json")

    def __call__(self, method, path, body=None, status=None):
        """The JSON of an answer that has this status, or else any that means success."""
        return _checked(self.request(method, path, body), status)

    def upload(self, assignment, files, status=202, **fields):
        """`files` maps names to text or bytes."""
        parts = [SimpleUploadedFile(name, c.encode() if isinstance(c, str) else c) for name, c in files.items()]
        return _checked(self.client.post(f"/api/assignments/{assignment}/uploads", {"files": parts, **fields}), status)


def _checked(response, status):
    assert response.status_code in ([status] if status else range(200, 300)), response.content
    return response.json() if response.content else None


def token_for(site, role="teacher"):
    code = f"""
from webapp.accounts import models, tokens
print(tokens.create_token(models.User.objects.create_user("{role}@example.edu", role="{role}"), "script"))"""
    return site.python(code).strip()


class RemoteCaller:
    def __init__(self, site, token):
        self.site, self.token = site, token

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False  # no proxy stands between a test and its own server
            headers = {"Authorization": f"Bearer {self.token}"}
            return session.request(method, f"{self.site.url}/api{path}", headers=headers, timeout=120, **options)

    def __call__(self, method, path, body=None, **options):
        return _checked(self.request(method, path, json=body, **options), None)

    def new_check(self, files):
        """Returns the assignment's id, without waiting for its check."""
        body = {"course": "History", "name": "Essay", "settings": {"paraphrase": False}}
        pk = self("POST", "/assignments", body)["id"]
        self("POST", f"/assignments/{pk}/uploads", files=[("files", file) for file in files.items()])
        return pk

    def finished(self, pk):
        return self.site.wait_for(lambda: (c := self("GET", f"/assignments/{pk}/check"))["state"] != "running" and c)
