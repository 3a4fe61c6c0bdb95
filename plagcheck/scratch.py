"""The one way to make a temporary folder. It is private, and goes however its process ends, since it holds essays.

Three things remove it: the process, as it leaves the block; a watcher, the moment that the process is killed; and, if
both died together as in a power cut, the next process to make a folder in the same place.
"""

import fcntl
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PREFIX = ".plagcheck-scratch-"
# Its input is a pipe from the folder's owner, which the system closes however that dies.
WATCHER = ["/bin/sh", "-c", 'trap "" HUP INT TERM; read -r line; command -p rm -rf -- "$0"']


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A new folder in `parent`, or else in the system's temporary folder."""
    sweep(parent)
    folder, lock = _make_locked(parent)
    try:
        with subprocess.Popen([*WATCHER, folder], stdin=subprocess.PIPE, start_new_session=True) as watcher:
            try:
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
                watcher.kill()
    finally:
        os.close(lock)


def sweep(parent: Path | None = None) -> None:
    """Remove this user's scratch folders whose owners have died. A living owner holds a lock on its folder."""
    for folder in Path(parent or tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError):  # it is in use, or gone, or another user's
            lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if os.fstat(lock).st_uid == os.geteuid():
                    shutil.rmtree(folder)
            finally:
                os.close(lock)


def _make_locked(parent: Path | None) -> tuple[Path, int]:
    while True:  # another process may sweep the folder away in the moment before it is locked
        folder = Path(tempfile.mkdtemp(prefix=PREFIX, dir=parent)).absolute()
        with suppress(FileNotFoundError):
            lock = os.open(folder, os.O_RDONLY)
            fcntl.flock(lock, fcntl.LOCK_SH)
            if folder.exists():
                return folder, lock
            os.close(lock)
