"""The embedded broker: a transport for kombu that keeps messages in a SQLite file of its own.

kombu's own goes through SQLAlchemy, which takes a fifth of each process's start to load, and 2% of a core to poll.
"""

import sqlite3
from contextlib import closing
from functools import cached_property
from pathlib import Path
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import virtual
from kombu.utils import json


def _connect() -> sqlite3.Connection:
    database = sqlite3.connect(settings.BROKER_FILE, timeout=30, isolation_level=None, check_same_thread=False)
    database.execute("PRAGMA synchronous=OFF")  # no message need outlast a power cut
    database.execute("CREATE TABLE IF NOT EXISTS message (id INTEGER PRIMARY KEY AUTOINCREMENT, queue, payload)")
    return database


class Channel(virtual.Channel):
    """kombu lends a channel to one thread at a time."""

    @cached_property
    def _database(self) -> sqlite3.Connection:
        return _connect()

    def _put(self, queue: str, message: object, **_: object) -> None:
        self._database.execute("INSERT INTO message (queue, payload) VALUES (?, ?)", (queue, json.dumps(message)))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        oldest = "SELECT id, payload FROM message WHERE queue = ? ORDER BY id LIMIT 1"
        while row := self._database.execute(oldest, (queue,)).fetchone():
            if self._database.execute("DELETE FROM message WHERE id = ?", row[:1]).rowcount:  # or another was first
                return json.loads(row[1])
        raise Empty

    def _size(self, queue: str) -> Any:
        return self._database.execute("SELECT count(*) FROM message WHERE queue = ?", (queue,)).fetchone()[0]

    def _purge(self, queue: str) -> int:
        return self._database.execute("DELETE FROM message WHERE queue = ?", (queue,)).rowcount

    def close(self) -> None:
        super().close()  # type: ignore[no-untyped-call]
        if database := vars(self).pop("_database", None):
            database.close()


class Transport(virtual.Transport):
    Channel = Channel
    driver_type, driver_name = "sql", "sqlite3"
    connection_errors = (sqlite3.OperationalError,)
    polling_interval = 0.1

    def drain_events(self, connection: object, timeout: float = 1, **_: object) -> None:
        """Come back soon, because a worker notices that it should stop only between two of these."""
        super().drain_events(connection, min(timeout, self.polling_interval * 3))  # type: ignore[no-untyped-call]


def recreate() -> None:
    """Its messages only wake workers, so none is worth keeping."""
    for suffix in ("", "-wal", "-shm"):
        Path(f"{settings.BROKER_FILE}{suffix}").unlink(missing_ok=True)
    with closing(_connect()) as database:
        database.execute("PRAGMA journal_mode=WAL")
