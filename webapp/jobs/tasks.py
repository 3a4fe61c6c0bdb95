"""Where Celery meets the queue: one task, and the watch that a worker keeps."""

import gc
import logging
import os
import threading
import time
import warnings
from contextlib import suppress

from celery import shared_task, signals
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from webapp.jobs import queue, running, supervisor, workers

logger = logging.getLogger(__name__)

SHIFT_SECONDS = 1  # then the worker goes back to the broker, where an email may be waiting


@shared_task
def work() -> None:
    """Run the most deserving jobs, whichever they are."""
    deadline = time.monotonic() + SHIFT_SECONDS
    while job := queue.claim(workers.name()):
        running.run(job)
        if time.monotonic() > deadline:
            queue.wake()
            return


@signals.celeryd_init.connect
def prepare(**_: object) -> None:
    if supervisor.SUPERVISED in os.environ:
        threading.Thread(target=supervisor.follow_supervisor, daemon=True).start()
        warnings.filterwarnings("ignore", "You're running the worker with superuser")  # the supervisor says it once
    gc.freeze()  # or every full collection walks the engine's libraries again, a tenth of a large check


@signals.worker_ready.connect
def start_watch(**_: object) -> None:
    threading.Thread(target=_keep_watch, daemon=True).start()


def _keep_watch() -> None:
    scheduled = False
    while True:
        try:
            workers.beat()
            if not scheduled:
                workers.schedule()
                scheduled = True
            workers.sweep()
        except Exception:  # the watch must outlast any outage
            logger.exception("The sweep failed, and will be tried again.")
        with suppress(DatabaseError):
            connection.close()
        time.sleep(settings.LEASE_SECONDS / 10)
