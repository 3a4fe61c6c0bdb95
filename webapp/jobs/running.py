"""Running one job: keeping its lease, and deciding what happens when it goes wrong."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from plagcheck.messages import Message
from webapp.full_disk import is_full
from webapp.jobs import queue, registry
from webapp.jobs.models import Job
from webapp.jobs.signals import gave_up

logger = logging.getLogger(__name__)

MOST_FAILURES = 5
PLACES_LOST = 10  # by a job that fails, so that one which kills workers does not get each new one first
busy = threading.Event()


def perform(job: Job) -> None:
    if job.owner:
        registry.stages()[job.name](job)
    else:
        registry.periodic()[job.name].function()
        queue.put_back(job, after=_interval(job))


def _interval(job: Job) -> int:
    periodic = registry.periodic().get(job.name)
    return periodic.seconds if periodic else 0


def run(job: Job) -> None:
    started = time.monotonic()
    try:
        with _leased(job):
            perform(job)
    except queue.Lost:
        logger.info("%s is no longer wanted.", _describe(job))
    except Exception as error:
        logger.exception("%s failed.", _describe(job))
        connection.close()  # it may be what broke
        count_failure(job, _cause(error), pause=2**job.failures / 2)
    else:
        level = logging.INFO if job.owner else logging.DEBUG
        logger.log(level, "%s took %.2f s.", _describe(job), time.monotonic() - started)


def _describe(job: Job) -> str:
    return f"Check {job.owner}: {job.name}" if job.owner else job.name


def _cause(error: Exception) -> Message:
    if isinstance(error, MemoryError):
        return Message("site.out_of_memory")
    if is_full(error):
        return Message("site.disk_full")
    if isinstance(error, DatabaseError):
        return Message("site.database_error")
    return Message("site.unexpected_error", error=type(error).__name__)


def count_failure(job: Job, cause: str, pause: float = 0) -> None:
    if not job.owner:
        queue.put_back(job, after=min(_interval(job), 300))
    elif job.failures + 1 < MOST_FAILURES:
        queue.put_back(job, after=pause, failures=job.failures + 1, place=job.place + PLACES_LOST)
    else:
        with suppress(queue.Lost):
            gave_up.send(Job, job=job, cause=cause)


@contextmanager
def _leased(job: Job) -> Iterator[None]:
    over = threading.Event()
    threading.Thread(target=_keep_lease, args=(job, over), daemon=True).start()
    busy.set()
    try:
        yield
    finally:
        busy.clear()
        over.set()


def _keep_lease(job: Job, over: threading.Event) -> None:
    deadline = time.monotonic() + settings.JOB_SECONDS
    while not over.wait(settings.LEASE_SECONDS / 5):
        if time.monotonic() > deadline:
            _abort(job)
        with suppress(DatabaseError):  # the next try may get through in time
            queue.renew(job)
        connection.close()


def _abort(job: Job) -> None:
    """Nothing short of ending the process interrupts a hung job. Whatever supervises the worker starts another."""
    logger.error("%s passed the time limit, so this worker stops.", _describe(job))
    try:
        if job.owner:
            cause = Message("site.out_of_time", seconds=settings.JOB_SECONDS)
            gave_up.send(Job, job=job, cause=cause)
    finally:
        os._exit(1)
