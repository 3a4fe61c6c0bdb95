"""The embedded broker: kombu's SQLAlchemy transport, on a SQLite file of its own."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from kombu.transport import sqlalchemy

from webapp.celery import app


class Transport(sqlalchemy.Transport):
    polling_interval = 0.1  # as a transport option, it would be handed to SQLAlchemy, which refuses it

    def drain_events(self, connection: object, timeout: float = 1, **_: object) -> None:
        """Come back soon, because a worker notices that it should stop only between two of these."""
        super().drain_events(connection, min(timeout, self.polling_interval * 3))  # type: ignore[no-untyped-call]


def recreate() -> None:
    """Its messages only wake workers, so none is worth keeping."""
    for suffix in ("", "-wal", "-shm"):
        Path(f"{settings.BROKER_FILE}{suffix}").unlink(missing_ok=True)
    with closing(sqlite3.connect(settings.BROKER_FILE)) as database:
        database.execute("PRAGMA journal_mode=WAL")
    with app.connection_for_write() as connection:  # makes the tables and the queue before workers race to
        connection.default_channel.queue_declare(app.conf.task_default_queue)


def drop_delivered() -> None:
    """kombu only hides a message that it has delivered."""
    if not settings.REDIS_URL:
        with closing(sqlite3.connect(settings.BROKER_FILE, timeout=30)) as database, database:
            database.execute("DELETE FROM kombu_message WHERE NOT visible")
