"""A teacher at a real site, making the requests that a browser would."""

import json
import re

import requests

PASSWORD = "correct horse battery"


class Visitor:
    def __init__(self, site, email="teacher@example.edu"):
        site.call("teacher", email)
        self.url, self.session = site.url, requests.Session()
        self.session.trust_env = False  # no proxy stands between a test and its own server
        self.request("GET", "/accounts/sign-in/")
        self.request("POST", "/accounts/sign-in/", data={"username": email, "password": PASSWORD})

    def request(self, method, path, **options):
        headers = {"X-CSRFToken": self.session.cookies.get("csrftoken", ""), "Connection": "close"}
        response = self.session.request(method, self.url + path, headers=headers, timeout=120, **options)
        response.raise_for_status()
        return response

    def upload(self, files, assignment=None):
        """Send {name: bytes} as upload.js does, to a new assignment unless one is given. Returns its id."""
        manifest = json.dumps([{"path": name, "size": len(data), "kind": "work"} for name, data in files.items()])
        path = f"/assignments/{assignment}/upload/" if assignment else "/"
        form = {"name": "Essay", "course": "History"}
        plan = self.request("POST", path, data=form, files={"manifest": manifest}).json()
        content = b"".join(files.values())
        for offset in range(0, len(content), plan["chunkSize"]):
            self.request("PUT", f"{plan['url']}?offset={offset}", data=content[offset : offset + plan["chunkSize"]])
        self.request("POST", plan["url"])
        return int(re.search(r"\d+", plan["next"])[0])
