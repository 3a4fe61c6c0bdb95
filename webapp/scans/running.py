"""Running one job: keeping its lease, and deciding what happens when it goes wrong."""

import errno
import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.utils.module_loading import import_string

from webapp.full_disk import is_full
from webapp.scans import jobs
from webapp.scans.models import Job
from webapp.scans.pipeline import state

logger = logging.getLogger(__name__)

MOST_FAILURES = 5
PLACES_LOST = 10  # by a job that fails, so that one which kills workers does not get each new one first
WORKER_DIED = "the worker kept stopping, perhaps for lack of memory"
busy = threading.Event()


def perform(job: Job) -> None:
    if job.scan_id:
        import_string(job.function)(job)
    else:
        import_string(job.function)()
        jobs.put_back(job, after=_interval(job))


def _interval(job: Job) -> int:
    return settings.PERIODIC_JOBS.get(job.function, 0)


def run(job: Job) -> None:
    started = time.monotonic()
    try:
        with _leased(job):
            perform(job)
    except jobs.Lost:
        logger.info("%s is no longer wanted.", _describe(job))
    except Exception as error:
        logger.exception("%s failed.", _describe(job))
        connection.close()  # it may be what broke
        count_failure(job, _cause(error), pause=2**job.failures / 2)
    else:
        level = logging.INFO if job.scan_id else logging.DEBUG
        logger.log(level, "%s took %.2f s.", _describe(job), time.monotonic() - started)


def _describe(job: Job) -> str:
    return f"Check {job.scan_id}: {job.function.rpartition('.')[2]}" if job.scan_id else job.function


def _cause(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "the server ran out of memory"
    if is_full(error) or (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)):
        return "the server's disk is full"
    if isinstance(error, DatabaseError):
        return "the database refused the work, or could not be reached"
    return f"the server met an error ({type(error).__name__}), which its log describes"


def count_failure(job: Job, cause: str, pause: float = 0) -> None:
    if not job.scan_id:
        jobs.put_back(job, after=min(_interval(job), 300))
    elif job.failures + 1 < MOST_FAILURES:
        jobs.put_back(job, after=pause, failures=job.failures + 1, place=job.place + PLACES_LOST)
    else:
        with suppress(jobs.Lost):
            state.fail(job, cause)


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
            jobs.renew(job)
        connection.close()


def _abort(job: Job) -> None:
    """Nothing short of ending the process interrupts a hung job. Whatever supervises the worker starts another."""
    logger.error("%s passed the time limit, so this worker stops.", _describe(job))
    try:
        if job.scan_id:
            state.fail(job, f"it took more than the {settings.JOB_SECONDS} seconds that one step is allowed")
    finally:
        os._exit(1)
