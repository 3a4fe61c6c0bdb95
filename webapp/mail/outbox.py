"""Takes emails in, and hands them to the mail server. Each is claimed first, so it is sent once."""

import logging
import re
import time
from collections.abc import Iterable, Sequence
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from webapp.jobs import queue
from webapp.languages import offered
from webapp.mail.kinds import write
from webapp.mail.message import as_message
from webapp.mail.models import Email, Status

logger = logging.getLogger(__name__)

SENDER = "send emails"  # a periodic job, so only one worker at a time ever waits for the mail server
LEASE = timedelta(minutes=15)  # after this, an email whose worker died is taken again; longer than a server may take
TURN_SECONDS = 60  # then the rest wait for the next turn, so that a slow server cannot keep a worker
FIRST_DELAY = timedelta(seconds=15)  # doubled at each failure, up to the longest
LONGEST_DELAY = timedelta(minutes=15)
KEPT_FOR = timedelta(days=90)
# Postfix keeps every refusal until it is given the recipient. These status codes (RFC 3463) and words are about us.
_ABOUT_SENDER = re.compile(r"^5\.(?:7\.|1\.[78]\b)|sender|relay|helo|client host|authenticat", re.IGNORECASE)


def add(emails: Sequence[Email]) -> None:
    """This only writes rows, so it belongs inside the transaction that makes the news."""
    for email in emails:
        email.status = Status.WAITING if settings.EMAIL_URL else Status.KEPT
    Email.objects.bulk_create(emails, ignore_conflicts=True)
    if emails and settings.EMAIL_URL:
        queue.hasten(SENDER)


def add_for(users: Iterable[Any], kind: str, **fields: Any) -> None:
    add([Email(kind=kind, user=user, address=user.email, **fields) for user in users])


def send_due() -> None:
    deadline = time.monotonic() + TURN_SECONDS
    while email := Email.objects.filter(status=Status.WAITING, due_at__lte=timezone.now()).order_by("due_at").first():
        # While the server is down every attempt may take a whole time-out, which the checks would wait for.
        if (_claim(email) and _deliver(email) == Status.WAITING) or time.monotonic() > deadline:
            break


def prune() -> None:
    Email.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).exclude(status=Status.WAITING).delete()


def troubled() -> QuerySet[Email]:
    """Emails that failed, or are still waiting after a failed attempt."""
    return Email.objects.filter(Q(status=Status.FAILED) | (Q(status=Status.WAITING) & ~Q(error="")))


def retry(email: Email) -> None:
    """Try again now. An email that is being sent at this moment has no error, and so is left alone."""
    if troubled().filter(pk=email.pk).update(status=Status.WAITING, due_at=timezone.now()):
        queue.hasten(SENDER)


def _claim(email: Email) -> bool:
    unclaimed = Email.objects.filter(pk=email.pk, status=Status.WAITING, attempts=email.attempts)
    email.attempts += 1
    return bool(unclaimed.update(attempts=email.attempts, due_at=timezone.now() + LEASE, error=""))


def _deliver(email: Email) -> Status:
    if not settings.EMAIL_URL:
        return _settle(email, Status.KEPT)
    try:
        with translation.override(_language_for(email)):
            letter = write(email)
            message = as_message(letter, email) if letter else None
    except Exception as error:  # one email that cannot be written must not hold up the rest
        return _settle(email, Status.FAILED, f"The email could not be written ({type(error).__name__}).")
    if message is None:
        return _settle(email, Status.DROPPED)
    try:
        message.send()
    except (OSError, ValueError) as error:  # smtplib's errors are OSErrors; an impossible address is a ValueError
        status = Status.FAILED if _is_final(error) else Status.WAITING
        return _settle(email, status, _explain(error))
    _settle(email, Status.SENT)
    if message.attachments and letter and letter.attachment:
        letter.attachment.on_sent()
    return Status.SENT


def _language_for(email: Email) -> str:
    """Somebody with no account yet is written to in the language of whoever invited them."""
    wishes = [email.user.language, email.user.browser_language] if email.user else [email.details.get("language", "")]
    return next(filter(offered, wishes), settings.LANGUAGE_CODE)


def _is_final(error: Exception) -> bool:
    """Whether this very email was refused for good. A wrong password or a server that is down can be put right."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 and not _is_about_sender(answer) for code, answer in error.recipients.values())
    if isinstance(error, SMTPDataError):
        return error.smtp_code >= 500
    return not isinstance(error, OSError)


def _is_about_sender(answer: bytes) -> bool:
    return bool(_ABOUT_SENDER.search(re.sub(r"\S+@\S+", "", answer.decode(errors="replace"))))


def _explain(error: Exception) -> str:
    if isinstance(error, SMTPRecipientsRefused):
        error = SMTPResponseException(*next(iter(error.recipients.values())))
    if isinstance(error, SMTPResponseException):
        answer = error.smtp_error.decode(errors="replace") if isinstance(error.smtp_error, bytes) else error.smtp_error
        return f"The mail server answered: {error.smtp_code} {answer}"
    return f"The mail server did not take it: {error}"


def _settle(email: Email, status: Status, error: str = "") -> Status:
    if error:
        logger.warning("Email %s is %s after attempt %s", email.pk, status, email.attempts)
    delay = min(FIRST_DELAY * 2 ** min(email.attempts - 1, 10), LONGEST_DELAY)
    ours = Email.objects.filter(pk=email.pk, attempts=email.attempts)
    ours.update(status=status, error=error, due_at=timezone.now() + delay)
    return status
