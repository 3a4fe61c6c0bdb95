"""Single sign-on against a real OpenID Connect provider on this machine."""

from uuid import uuid4

import pytest
import requests
from django.test import Client
from django.urls import reverse
from oidc_provider_mock import run_server_in_thread

from tests.support.servers import free_port
from webapp.accounts import invitations, passwords, people
from webapp.accounts.models import Invitation, User
from webapp.accounts.sso_settings import oidc_providers

START = reverse("openid_connect_login", args=["sso"])


@pytest.fixture(scope="module")
def provider_url():
    with run_server_in_thread() as server:
        yield f"http://localhost:{server.server_port}"


@pytest.fixture
def use_provider(settings, monkeypatch, db):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    monkeypatch.setenv("PLAGCHECK_OIDC_CLIENT_ID", "plagcheck")
    monkeypatch.setenv("PLAGCHECK_OIDC_CLIENT_SECRET", "secret")

    def use(url):
        settings.OIDC_URL, settings.SOCIALACCOUNT_PROVIDERS = url, oidc_providers(url)

    return use


@pytest.fixture
def arrive(use_provider, provider_url):
    """Go to the provider as somebody with these claims, and come back. Gives who is then signed in, and the page."""
    use_provider(provider_url)

    def arrive(email, verified=True, subject=None, client=None, **fields):
        client, subject = client or Client(HTTP_HOST="localhost"), subject or uuid4().hex
        claims = {"email": email, "name": "From Provider", "role": "admin"}
        claims |= {} if verified is None else {"email_verified": verified}
        requests.put(f"{provider_url}/users/{subject}", json=claims, timeout=60).raise_for_status()
        back = requests.post(client.post(START, fields).url, {"sub": subject}, allow_redirects=False, timeout=60)
        page = client.get(back.headers["Location"], follow=True)
        return User.objects.filter(pk=client.session.get("_auth_user_id")).first(), page

    return arrive


def test_a_verified_address_opens_its_account_and_the_link_outlasts_a_new_address(arrive, teacher):
    user, page = arrive(teacher.email.upper(), subject="tess", next="/outbox/")
    assert (user, page.request["PATH_INFO"]) == (teacher, "/outbox/")
    assert user.role == "teacher"
    assert arrive("married@example.edu", subject="tess")[0] == teacher


@pytest.mark.parametrize("verified", [False, "false", None])
@pytest.mark.parametrize("email", ["admin@example.edu", "invited@example.edu"])
def test_an_unverified_address_opens_nothing(arrive, admin, email, verified):
    invitations.invite(admin, "invited@example.edu", "teacher")
    user, page = arrive(email, verified)
    assert user is None
    assert "has not confirmed your email" in page.text
    assert User.objects.count() == 1


def test_nobody_joins_uninvited_even_on_an_empty_site(arrive):
    invitations.first_admin_link()
    assert arrive("walk-in@example.edu")[0] is None
    assert arrive("")[0] is None
    assert not User.objects.exists()


def test_an_invitation_is_taken_up_without_a_password(arrive, admin, capsys):
    invitations.invite(admin, "nia@example.edu", "reviewer")
    user, _ = arrive("nia@example.edu")
    assert (user.name, user.role, user.has_usable_password()) == ("From Provider", "reviewer", False)
    assert not Invitation.objects.exists()
    passwords.request_reset(user.email)
    assert "reset link" not in capsys.readouterr().out


def test_it_never_creates_an_admin(arrive, admin):
    invitations.invite(admin, "nia@example.edu", "admin")
    user, page = arrive("nia@example.edu")
    assert user is None
    assert "open the link in your invitation" in page.text


def test_a_deactivated_person_stays_out(arrive, teacher, admin):
    arrive(teacher.email, subject="tess")
    people.deactivate(admin, teacher)
    assert arrive(teacher.email, subject="tess")[0] is None


def test_the_next_holder_of_an_address_does_not_get_the_account(arrive, teacher, admin):
    assert arrive(teacher.email, subject="leaver")[0] == teacher
    assert arrive(teacher.email, subject="newcomer")[0] is None

    people.deactivate(admin, teacher)
    people.reactivate(admin, teacher)
    assert arrive(teacher.email, subject="newcomer")[0] == teacher


def test_a_signed_in_person_connects_an_identity_unless_it_is_taken(arrive, teacher, admin):
    def connect(user):
        client = Client(HTTP_HOST="localhost")
        client.force_login(user)
        return arrive("any@example.edu", None, "tess", client, process="connect")[1].text

    assert "You can now sign in" in connect(teacher)
    assert "already opens another account" in connect(admin)
    assert arrive("any@example.edu", None, "tess")[0] == teacher


def test_a_provider_that_is_down_or_an_answer_nobody_asked_for_leads_back_to_sign_in(use_provider, client, teacher):
    use_provider(f"http://127.0.0.1:{free_port()}")
    callback = reverse("openid_connect_callback", args=["sso"])
    for page in (client.post(START, follow=True), client.get(callback, {"code": "x", "state": "y"}, follow=True)):
        assert "Single sign-on did not finish" in page.text


def test_it_is_off_until_a_provider_is_set(client, teacher):
    assert client.post(START).status_code == 404
    assert START not in client.get(reverse("accounts:sign_in")).text
