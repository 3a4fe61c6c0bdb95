"""Who is working, and the sweep that every worker makes so that no job is left behind."""

import os
import socket
from dataclasses import dataclass

from celery import current_app
from django.conf import settings
from django.utils import timezone

from plagcheck.messages import Message
from webapp.jobs import queue, registry, running
from webapp.jobs.models import Heartbeat, Job


@dataclass(frozen=True)
class Health:
    broker: bool
    broker_kind: str
    workers: list[Heartbeat]
    waiting: int
    running: int


def health() -> Health:
    return Health(
        broker=_broker_answers(),
        broker_kind="Redis" if settings.REDIS_URL else "embedded",
        workers=list(queue.live_workers().order_by("worker")),
        waiting=queue.waiting().count(),
        running=queue.claimed().count(),
    )


def _broker_answers() -> bool:
    try:
        with current_app.connection_for_write() as broker:
            broker.default_channel.queue_declare(current_app.conf.task_default_queue)
    except Exception:  # each transport has errors of its own
        return False
    return True


def name(pid: int | None = None) -> str:
    return f"{socket.gethostname()}:{pid or os.getpid()}"


def beat() -> None:
    if not Heartbeat.objects.filter(pk=name()).update(seen_at=timezone.now()):
        Heartbeat.objects.create(pk=name(), seen_at=timezone.now())


def schedule() -> None:
    """Make the periodic jobs in the database those of the registry."""
    names = list(registry.periodic())
    Job.objects.filter(owner=None).exclude(name__in=names).delete()
    Job.objects.bulk_create([Job(name=each) for each in names], ignore_conflicts=True)
    Heartbeat.objects.exclude(pk__in=queue.live_workers()).delete()


def sweep() -> None:
    for job in queue.claimed().filter(leased_until__lt=timezone.now()):
        running.count_failure(job, Message("site.worker_died"))
    if not running.busy.is_set() and queue.waiting().exists():
        queue.wake()


def dismiss(worker: str, *, crashed: bool) -> None:
    """Free the jobs of a worker that is known to be gone, without waiting for their leases to run out."""
    Heartbeat.objects.filter(pk=worker).delete()
    for job in queue.claimed().filter(worker=worker):
        if crashed:
            running.count_failure(job, Message("site.worker_died"))
        else:
            queue.put_back(job)
