import pytest

from webapp.environment import env
from webapp.mail import outbox


@pytest.fixture
def mail_server(smtp, settings, db):
    """A real SMTP server that the site is set to use. Ask for it before any fixture that queues an email."""
    settings.EMAIL_URL = smtp.url
    for name, value in env.email_url_config(smtp.url).items():
        setattr(settings, name, value)
    return smtp


@pytest.fixture
def delivered(mail_server):
    """Send what is due, and give the messages that arrived since the last call."""

    def delivered():
        outbox.send_due()
        messages, mail_server.messages = mail_server.messages, []
        return messages

    return delivered
