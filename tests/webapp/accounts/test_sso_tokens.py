"""Single sign-on against a provider that signs its ID tokens, and whose answers a test can spoil."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from django.urls import reverse

from webapp.accounts.sso_settings import oidc_providers

KEY = rsa.generate_private_key(65537, 2048)
SECRET = "$tarts-with-a-dollar"


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        url = self.server.url
        endpoints = {f"{name}_endpoint": f"{url}/{name}" for name in ("authorization", "token", "userinfo")}
        key = jwt.algorithms.RSAAlgorithm.to_jwk(KEY.public_key(), as_dict=True) | {"kid": "1"}
        answers = {"/userinfo": self.server.userinfo, "/keys": {"keys": [key]}}
        self.answer(answers.get(self.path, endpoints | {"issuer": url, "jwks_uri": f"{url}/keys"}))

    def do_POST(self):
        self.server.form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        claims = {"iss": self.server.url, "aud": "plagcheck", "sub": "tess", "exp": time.time() + 600}
        token = jwt.encode(claims | self.server.claims, KEY, "RS256", {"kid": "1"})
        self.answer({"access_token": "access", "token_type": "Bearer", "id_token": token})

    def answer(self, content):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())


@pytest.fixture
def provider(settings, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_OIDC_CLIENT_ID", "plagcheck")
    monkeypatch.setenv("PLAGCHECK_OIDC_CLIENT_SECRET", SECRET)
    with HTTPServer(("127.0.0.1", 0), Provider) as server:
        server.url = settings.OIDC_URL = f"http://127.0.0.1:{server.server_port}"
        settings.SOCIALACCOUNT_PROVIDERS = oidc_providers(server.url)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def sign_in(client, provider, email, claims, subject):
    provider.claims, provider.userinfo = claims, {"email": email, "email_verified": True} | subject
    [state] = parse_qs(urlsplit(client.post(reverse("openid_connect_login", args=["sso"])).url).query)["state"]
    return client.get(reverse("openid_connect_callback", args=["sso"]), {"code": "code", "state": state}, follow=True)


def test_a_signed_id_token_opens_the_account(client, provider, teacher):
    assert sign_in(client, provider, teacher.email, {}, {"sub": "tess"}).wsgi_request.user == teacher
    assert provider.form["client_secret"] == [SECRET]


@pytest.mark.parametrize(
    ("claims", "subject"),
    [
        ({"aud": "another-site"}, {"sub": "tess"}),
        ({"iss": "https://another.example"}, {"sub": "tess"}),
        ({"exp": 1}, {"sub": "tess"}),
        ({}, {"sub": "somebody else"}),
        ({}, {"sub": None}),
        ({}, {}),
    ],
)
def test_answers_that_do_not_fit_lead_back_to_sign_in(client, provider, teacher, claims, subject):
    page = sign_in(client, provider, teacher.email, claims, subject)
    assert "Single sign-on did not finish" in page.text
    assert not page.wsgi_request.user.is_authenticated
