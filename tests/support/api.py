"""Calling the API as a script would, in the test's own process."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.support.remote_api import checked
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
        return checked(self.request(method, path, body), status)

    def upload(self, assignment, files, status=202, **fields):
        """`files` maps names to text or bytes."""
        parts = [SimpleUploadedFile(name, c.encode() if isinstance(c, str) else c) for name, c in files.items()]
        return checked(self.client.post(f"/api/assignments/{assignment}/uploads", {"files": parts, **fields}), status)
