"""A full disk: recognising it, and keeping room in reserve so that work can still be deleted.

SQLite needs room even to read, for its shared index, and to delete, for its log.
"""

import errno
import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext_lazy

POSTGRES_DISK_FULL = "53100"
NO_SPACE = gettext_lazy(
    "The server has no room left for files. Earlier uploads are safe. "
    "Ask your administrator to free some disk space, then try again."
)
RESERVE_BYTES = 64 * 2**20  # deleting a class writes about as much to the log as its texts take
NEARLY_FULL = 4 * 2**20  # bytes free


def is_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    cause = error.__cause__  # Django wraps the driver's own error
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):  # as for a broken disk, when it cannot make its index
        return _free() < NEARLY_FULL
    return code == sqlite3.SQLITE_FULL or getattr(cause, "sqlstate", "") == POSTGRES_DISK_FULL


def keep_reserve() -> None:
    """Give up the reserve when the disk is full, and take it back once there is plenty of room."""
    if connection.vendor != "sqlite":
        return
    with suppress(OSError):  # another thread was first, or the disk has filled meanwhile
        free = _free()
        if free < NEARLY_FULL:
            _reserve().unlink()
        elif free > 2 * RESERVE_BYTES:
            with _reserve().open("xb") as file:
                if hasattr(os, "posix_fallocate"):
                    os.posix_fallocate(file.fileno(), 0, RESERVE_BYTES)
                else:
                    file.write(bytes(RESERVE_BYTES))


def is_on_reserve() -> bool:
    """Whether what room there is must be kept for deleting, and not be given to new files."""
    return connection.vendor == "sqlite" and _free() < RESERVE_BYTES + NEARLY_FULL and not _reserve().exists()


def _reserve() -> Path:
    return Path(settings.DATA_DIR, "reserve")


def _free() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free
