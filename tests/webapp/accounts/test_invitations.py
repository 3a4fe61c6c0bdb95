import re

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from webapp.accounts import invitations
from webapp.accounts.links import invitation_link
from webapp.accounts.models import Invitation, User

DETAILS = {"name": "Nia New", "password": "quiet harbour lantern", "password_again": "quiet harbour lantern"}
PEOPLE = reverse("accounts:people")


def test_the_first_admin_link_makes_one_admin_and_then_dies(client, db):
    link = invitations.first_admin_link()
    assert invitations.first_admin_link() == link
    page = client.get("/", follow=True).text
    assert "Set up PlagCheck" in page
    assert "/join/" not in page

    assert client.post(link, DETAILS | {"email": "First@Example.edu"}).url == "/"

    assert client.get(PEOPLE).status_code == 200
    assert Client().post(link, DETAILS | {"email": "second@example.edu"}).status_code == 404
    assert list(User.objects.values_list("email", "role")) == [("first@example.edu", "admin")]
    assert invitations.first_admin_link() is None


def test_a_first_admin_link_is_void_once_there_is_an_admin_by_other_means(client, db):
    link = call_command("setup_link")
    call_command("createsuperuser", "--noinput", "--email", "admin@example.edu")
    client.post(link, DETAILS | {"email": "late@example.edu"})
    assert User.objects.count() == 1
    with pytest.raises(CommandError, match="admin already"):
        call_command("setup_link")


def test_with_no_mail_server_the_link_is_shown_once_to_the_admin_who_made_it(client, admin, settings):
    other = Client()
    other.force_login(User.objects.create_user("other@example.edu", role="admin"))
    client.force_login(admin)
    client.post(PEOPLE, {"email": "Nia@example.edu", "role": "reviewer"}, HTTP_HOST="localhost")
    assert "/join/" not in other.get(PEOPLE).text

    link = re.search(r"http[^<]+/join/[^<]+", client.get(PEOPLE, HTTP_HOST="localhost").text)[0]

    assert link.startswith(settings.SITE_URL)
    assert "/join/" not in client.get(PEOPLE).text
    Client().post(link, DETAILS | {"email": "chosen@example.edu", "role": "admin"})
    assert User.objects.filter(email="nia@example.edu", role="reviewer", name="Nia New").exists()
    assert Client().get(link).status_code == 404


@pytest.mark.parametrize("fate", ["expired", "cancelled", "replaced", "unsigned"])
def test_a_dead_invitation_makes_no_account(client, admin, fate):
    invitation = invitations.invite(admin, "nia@example.edu", "teacher")
    link = invitation_link(invitation)
    if fate == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    elif fate == "cancelled":
        inviter = Client()
        inviter.force_login(admin)
        inviter.post(reverse("accounts:cancel_invitation", args=[invitation.pk]))
    elif fate == "replaced":
        invitations.invite(admin, "NIA@example.edu", "teacher")
    else:
        link = reverse("accounts:accept", args=[invitation.pk.hex])
    assert client.post(link, DETAILS).status_code == 404
    assert User.objects.count() == 1


def test_two_forms_open_at_once_make_one_account(db):
    invitations.first_admin_link()
    one, other = Invitation.objects.get(), Invitation.objects.get()
    invitations.accept(one, name="One", password=None, email="one@example.edu")
    with pytest.raises(ValidationError, match="has been used"):
        invitations.accept(other, name="Other", password=None, email="other@example.edu")


@pytest.mark.parametrize(
    ("password", "again"), [("short", "short"), ("password123", "password123"), ("quiet harbour lantern", "other")]
)
def test_a_poor_password_is_refused_and_the_link_survives(client, admin, password, again):
    link = invitation_link(invitations.invite(admin, "nia@example.edu", "teacher"))
    assert client.post(link, DETAILS | {"password": password, "password_again": again}).context["form"].errors
    assert client.post(link, DETAILS).status_code == 302


@pytest.mark.parametrize("email", ["ADMIN@example.edu", "no address", "a@example.edu\nBcc: b@example.edu"])
def test_a_taken_or_impossible_address_is_not_invited(client, admin, email):
    client.force_login(admin)
    assert "email" in client.post(PEOPLE, {"email": email, "role": "teacher"}).context["form"].errors
    assert not Invitation.objects.exists()
