"""The queue. The database owns every job; a message only wakes a worker, so losing or repeating one does no harm."""

import logging
from datetime import timedelta

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from webapp.jobs.models import Heartbeat, Job

logger = logging.getLogger(__name__)


class Lost(Exception):
    """The job is no longer this worker's: its lease ran out, or its owner was deleted."""


def waiting() -> QuerySet[Job]:
    return Job.objects.filter(leased_until=None, due_at__lte=timezone.now())


def claimed() -> QuerySet[Job]:
    return Job.objects.filter(leased_until__isnull=False)


def held(job: Job) -> QuerySet[Job]:
    """The job's row, for as long as this attempt at it counts."""
    return claimed().filter(pk=job.pk, attempt=job.attempt)


def claim(worker: str) -> Job | None:
    """Within a place the oldest check goes first, so that a crowd's reports come one by one and not all at the end."""
    while job := waiting().order_by("place", F("owner").asc(nulls_first=True), "pk").first():
        unclaimed = waiting().filter(pk=job.pk, attempt=job.attempt)
        if unclaimed.update(attempt=F("attempt") + 1, worker=worker, leased_until=timezone.now() + lease()):
            job.attempt += 1
            return job
    return None


def lease() -> timedelta:
    return timedelta(seconds=settings.LEASE_SECONDS)


def renew(job: Job) -> None:
    held(job).update(leased_until=timezone.now() + lease())


def put_back(job: Job, *, after: float = 0, **changes: int) -> None:
    held(job).update(leased_until=None, worker="", due_at=timezone.now() + timedelta(seconds=after), **changes)


def live_workers() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(seen_at__gte=timezone.now() - lease())


def worker_count() -> int:
    """How many ways to divide work."""
    return max(live_workers().count(), 1)


def wake(workers: int = 1) -> None:
    """Never raises: when the broker is down, the sweep sends the message later."""

    def send() -> None:
        try:
            for _ in range(workers):
                current_app.send_task("webapp.jobs.tasks.work", retry=False)
        except Exception as error:
            logger.warning("The broker did not take a message (%s).", type(error).__name__)

    transaction.on_commit(send)


def hasten(name: str) -> None:
    """Bring a periodic job's turn forward, once this transaction commits. If that fails, it keeps its usual turn."""

    def make_due() -> None:
        Job.objects.filter(owner=None, name=name).update(due_at=timezone.now())
        wake()

    transaction.on_commit(make_due, robust=True)
