"""Getting deleted work off the disk: its files, and the copies of its rows in SQLite's write-ahead log."""

import logging
import math
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing, suppress

from django.core.files.storage import default_storage
from django.db import connection, transaction

from webapp.courses.changes import lock
from webapp.courses.models import Assignment, Document, PendingDeletion, Table, Upload

logger = logging.getLogger(__name__)

STRAYS = "/*"  # after a folder, this stands for its files that no row names
SECONDS_IN_A_REQUEST = 3  # what is left of a large course after this goes to the workers


def schedule_deletion(names: Iterable[str]) -> None:
    """Delete these files once the transaction commits. A name that ends with a slash is a whole folder."""
    PendingDeletion.objects.bulk_create(PendingDeletion(name=name) for name in {"", *names})
    transaction.on_commit(lambda: shred(SECONDS_IN_A_REQUEST), robust=True)


def strays_of(assignment: Assignment) -> list[str]:
    """Names to schedule for the files that a killed process stored, and whose rows it never wrote."""
    untidy = assignment.uploads.filter(state=Upload.State.UNPACKED).exclude(chunks=[]).only("assignment")
    return [f"{folder}{STRAYS}" for folder in (assignment.folder, *(upload.folder for upload in untidy))]


def shred(seconds: float = math.inf) -> None:
    """Workers also call this every minute, so a crash or a file store that is down only delays a deletion."""
    deadline = time.monotonic() + seconds
    pending = list(PendingDeletion.objects.all())
    rows_gone = bool(pending) and _empty_write_ahead_log()
    gone = []
    for file in pending:
        try:
            if _delete(file.name, deadline) if file.name else rows_gone:
                gone.append(file.pk)
        except Exception:  # each store has errors of its own
            logger.exception("A deleted file is still in the store; it will be tried again")
    PendingDeletion.objects.filter(pk__in=gone).delete()


def _delete(name: str, deadline: float) -> bool:
    """Whether all of it went in time."""
    if time.monotonic() > deadline:
        return False
    if name.endswith(STRAYS):
        return all(_delete(stray, deadline) for stray in _strays(name.removesuffix(STRAYS)))
    if name.endswith("/"):
        with suppress(FileNotFoundError):
            folders, files = default_storage.listdir(name)
            if not all(_delete(name + inner, deadline) for inner in [f"{folder}/" for folder in folders] + files):
                return False
    default_storage.delete(name)
    return True


def _strays(folder: str) -> set[str]:
    assignment = int(folder.split("/")[1])
    try:
        stored = {f"{folder}/{file}" for file in default_storage.listdir(folder)[1]}
    except FileNotFoundError:
        return set()
    with transaction.atomic():
        lock(assignment)  # whoever has just stored one of them holds this until its row is written
        documents = Document.objects.filter(submission__assignment=assignment)
        tables = Table.objects.filter(assignment=assignment)
        return stored.difference(*(rows.values_list("file", flat=True) for rows in (documents, tables)))


def _empty_write_ahead_log() -> bool:
    """SQLite overwrites deleted rows in its main file, but older copies of their pages stay in the log."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return True
    # Every writer waits while this does, so it gives way to a long read much sooner than Django's connection would.
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=1)) as database:
        busy, _, _ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
