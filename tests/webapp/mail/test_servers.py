"""Mail servers as they really behave."""

import asyncio

import pytest

from tests.support import tls
from webapp.accounts import emails
from webapp.environment import env
from webapp.mail import outbox
from webapp.mail.models import Email


def send(teacher):
    emails.password_reset(teacher)
    outbox.send_due()
    return Email.objects.get()


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
@pytest.mark.parametrize(
    ("name", "password", "status"),
    [
        ("127.0.0.1", tls.ENCODED_PASSWORD, "sent"),
        ("127.0.0.1", "wrong", "waiting"),
        ("another.example", "x", "waiting"),
    ],
)
@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
def test_a_login_is_sent_only_to_the_right_server(
    settings, monkeypatch, tmp_path, teacher, scheme, name, password, status
):
    authority = tls.Authority(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.file))
    with tls.TlsSmtp(authority.issue(name), scheme) as server:
        settings.EMAIL_URL = server.url.replace(tls.ENCODED_PASSWORD, password)
        for setting, value in env.email_url_config(settings.EMAIL_URL, "webapp.mail.smtp.EmailBackend").items():
            setattr(settings, setting, value)
        assert send(teacher).status == status
    assert (bool(server.logins), len(server.messages)) == (name == "127.0.0.1", status == "sent")


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("553 5.7.1 <plagcheck@example.edu>: Sender address rejected: not owned by user plagcheck", "waiting"),
        ("550 5.1.0 <plagcheck@example.edu>: Sender address rejected: User unknown", "waiting"),
        ("554 5.7.1 <teacher@example.edu>: Relay access denied", "waiting"),
        ("550 5.1.1 <sender@example.edu>: Recipient address rejected: User unknown", "failed"),
        ("550 Unrouteable address", "failed"),
    ],
)
def test_a_refusal_at_the_recipient_is_final_only_if_it_is_about_them(mail_server, teacher, answer, status):
    async def refuse(*_):
        return answer

    mail_server.stop()
    mail_server.handle_RCPT = refuse
    mail_server.start()
    assert send(teacher).status == status


def test_a_server_may_take_longer_over_the_message_than_over_anything_else(mail_server, settings, teacher):
    settings.EMAIL_TIMEOUT, take = 1, mail_server.handle_DATA

    async def take_slowly(server, session, envelope):
        await asyncio.sleep(1.5)
        return await take(server, session, envelope)

    mail_server.stop()
    mail_server.handle_DATA = take_slowly
    mail_server.start()
    assert (send(teacher).status, len(mail_server.messages)) == ("sent", 1)
