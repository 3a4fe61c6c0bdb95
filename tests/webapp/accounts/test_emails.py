"""What this app's emails say, as they arrive at a real SMTP server."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.support.mail import text
from webapp.accounts import invitations
from webapp.mail.models import Email


@pytest.mark.parametrize("page", ["accounts:people", "accounts:password_reset"])
def test_secret_links_work_ignore_the_host_header_and_are_not_stored(client, delivered, admin, settings, page, capsys):
    client.force_login(admin)
    fields = {"email": "nia@example.edu" if "people" in page else admin.email, "role": "teacher"}
    response = client.post(reverse(page), fields, HTTP_HOST="localhost", follow=True)

    [message] = delivered()
    [link] = re.findall(r"http\S+", text(message))
    assert link.startswith(f"{settings.SITE_URL}/accounts/")
    assert 'type="password"' in Client().get(link, follow=True).text
    assert link[-20:] not in response.text + capsys.readouterr().out + str(list(Email.objects.values()))


def test_a_cancelled_invitation_takes_its_email_and_no_other(delivered, admin):
    cancelled = invitations.invite(admin, "nia@example.edu", "teacher")
    invitations.invite(admin, "omar@example.edu", "teacher")
    invitations.cancel(admin, cancelled)
    assert [email.address for email in Email.objects.all()] == ["omar@example.edu"]
    assert [message["To"] for message in delivered()] == ["omar@example.edu"]
