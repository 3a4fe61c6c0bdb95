"""Getting deleted work off the disk: its files, and the copies of its rows in SQLite's write-ahead log."""

import logging
import math
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from django.core.files.storage import default_storage
from django.db import connection, transaction

from webapp.review.models import DoomedFile

logger = logging.getLogger(__name__)

SECONDS_IN_A_REQUEST = 3  # what is left of a large course after this goes to the workers


def doom(names: Iterable[str]) -> None:
    """Delete these files once the transaction commits. A name that ends with a slash is a whole folder."""
    DoomedFile.objects.bulk_create(DoomedFile(name=name) for name in {"", *names})
    transaction.on_commit(lambda: shred(SECONDS_IN_A_REQUEST), robust=True)


def shred(seconds: float = math.inf) -> None:
    """Workers also call this every minute, so a crash or a file store that is down only delays a deletion."""
    deadline = time.monotonic() + seconds
    doomed = list(DoomedFile.objects.all())
    if not doomed or not _empty_write_ahead_log():
        return
    gone = []
    for file in doomed:
        try:
            for name in _contents(file.name):
                if time.monotonic() > deadline:
                    break
                default_storage.delete(name)
            else:
                gone.append(file.pk)
        except Exception:
            logger.exception("A deleted file is still in the store; it will be tried again")
        if time.monotonic() > deadline:
            break
    DoomedFile.objects.filter(pk__in=gone).delete()


def _contents(name: str) -> Iterator[str]:
    """A folder comes after what is in it."""
    if name.endswith("/"):
        with suppress(FileNotFoundError):
            folders, files = default_storage.listdir(name)
            for inner in [f"{folder}/" for folder in folders] + files:
                yield from _contents(name + inner)
    if name:
        yield name


def _empty_write_ahead_log() -> bool:
    """SQLite overwrites deleted rows in its main file, but older copies of their pages stay in the log."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return True
    with connection.cursor() as cursor:
        busy, _, _ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
