"""Keeping Celery workers running as child processes.

Each runs one job at a time in a process of its own, so a job that crashes or is killed takes no other with it.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db import connection

from webapp.scans import workers

logger = logging.getLogger(__name__)

SUPERVISED = "PLAGCHECK_SUPERVISED"
COMMAND = [sys.executable, "-m", "celery", "--quiet", "-A", "webapp", "worker", "--without-mingle", "--without-gossip"]
GRACE_SECONDS = 3  # to finish a job when asked to stop; a longer one goes back in the queue
RESTART_SECONDS = 2  # the least time between two starts, so that a broken worker does not spin


def stop_on_signals() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return stop


def supervise(count: int, stop: threading.Event) -> None:
    """Returns once `stop` is set and every worker has ended."""
    threads = [threading.Thread(target=_keep_one, args=(stop,)) for _ in range(count)]
    for thread in threads:
        thread.start()
    while not stop.is_set():  # not wait(), whose lock a signal handler could find taken
        time.sleep(0.1)
    for thread in threads:
        thread.join()


def _keep_one(stop: threading.Event) -> None:
    while not stop.is_set():
        earliest_restart = time.monotonic() + RESTART_SECONDS
        # A session of its own keeps Ctrl-C from it, and lets one signal reach the readers that it has started.
        environment = os.environ | {SUPERVISED: "1"}
        with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, env=environment, start_new_session=True) as worker:
            while worker.poll() is None and not stop.wait(0.2):
                pass
            _end(worker)
        crashed = not stop.is_set()
        if crashed:
            logger.warning("Worker %d ended with status %d, and is being replaced.", worker.pid, worker.returncode)
        with suppress(DatabaseError):  # its leases run out anyway
            workers.dismiss(workers.name(worker.pid), crashed=crashed)
        connection.close()
        stop.wait(earliest_restart - time.monotonic())


def _end(worker: subprocess.Popen[bytes]) -> None:
    worker.terminate()
    with suppress(subprocess.TimeoutExpired):
        worker.wait(GRACE_SECONDS)
    with suppress(ProcessLookupError, PermissionError):  # macOS refuses to signal a group of zombies
        os.killpg(worker.pid, signal.SIGKILL)
