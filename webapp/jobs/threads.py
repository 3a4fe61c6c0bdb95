"""The site's threads. One that only waits for a worker is replaced meanwhile, so that pages never queue behind it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings

stopping = threading.Event()  # tells those who wait to give up
_dispatcher: Any = None  # waitress's, while `serve` runs
_waiting = 0
_lock = threading.Lock()


@contextmanager
def serving(dispatcher: Any) -> Iterator[None]:
    """On leaving, the requests that are under way may finish."""
    global _dispatcher
    _dispatcher = dispatcher
    try:
        yield
    finally:
        with _lock:
            _dispatcher = None
        stopping.set()
        dispatcher.shutdown()


@contextmanager
def replaced() -> Iterator[None]:
    _count(1)
    try:
        yield
    finally:
        _count(-1)


def _count(change: int) -> None:
    global _waiting
    with _lock:
        _waiting += change
        if _dispatcher:
            _dispatcher.set_thread_count(settings.WEB_THREADS + _waiting)
