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

from plagcheck.scratch import scratch_folder
from webapp.jobs import workers

logger = logging.getLogger(__name__)

SUPERVISED = "PLAGCHECK_SUPERVISED"  # set in the environment of a worker that has a supervisor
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
    if os.geteuid() == 0:
        logger.warning("PlagCheck is running as root. On a server, give it a user of its own.")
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
        try:
            pid = _run_worker(stop)
            workers.dismiss(workers.name(pid), crashed=not stop.is_set())
        except (OSError, DatabaseError):  # a full disk or an outage passes, and leases run out by themselves
            logger.exception("A worker could not be started, or its jobs could not be freed.")
        connection.close()
        stop.wait(earliest_restart - time.monotonic())


def _run_worker(stop: threading.Event) -> int:
    # The folder goes with the worker, so that one killed while unpacking leaves no student's file behind.
    with scratch_folder() as scratch:
        environment = os.environ | {SUPERVISED: "1", "TMPDIR": str(scratch)}
        environment["CELERY_SKIP_CHECKS"] = "1"  # this process has run Django's checks, which load every view
        # A session of its own keeps Ctrl-C from it.
        with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, env=environment, start_new_session=True) as worker:
            while worker.poll() is None and not stop.wait(0.2):
                pass
            worker.terminate()
            with suppress(subprocess.TimeoutExpired):
                worker.wait(GRACE_SECONDS)
            worker.kill()
    if not stop.is_set():
        logger.warning("Worker %d ended with status %d, and is being replaced.", worker.pid, worker.returncode)
    return worker.pid


def follow_supervisor() -> None:
    """For a worker to run in a thread. The supervisor holds its standard input, which closes however that dies."""
    os.read(0, 1)
    os._exit(1)
