"""Sending is a periodic job, so only one worker at a time ever waits for the mail server."""

from django.db import transaction
from django.utils import timezone

from webapp.scans import jobs
from webapp.scans.models import Job

SENDER = "webapp.mail.outbox.send_due"


def wake_sender() -> None:
    """Bring the sender's next turn forward, once this transaction commits. If that fails, it keeps its usual turn."""

    def wake() -> None:
        Job.objects.filter(scan=None, function=SENDER).update(due_at=timezone.now())
        jobs.wake()

    transaction.on_commit(wake, robust=True)
