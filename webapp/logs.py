"""Logs that hold no student text or names."""

import logging
import traceback
from typing import Any

from django.db import OperationalError


class DiscreetFormatter(logging.Formatter):
    """Says where an exception arose and of what type, but not its message, which can quote a name or an essay."""

    def format(self, record: logging.LogRecord) -> str:
        record = logging.makeLogRecord(vars(record) | {"exc_text": None})
        if record.name == "celery.app.trace" and isinstance(record.args, dict):  # it repeats the message in its own
            record.msg = "Task %(name)s failed."
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        lines: list[str] = []
        error, seen = ei[1], set()
        while error is not None and id(error) not in seen:
            seen.add(id(error))
            lines += ["Caused by:\n" if lines else "", *traceback.format_tb(error.__traceback__), _summary(error), "\n"]
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "".join(lines).rstrip()


def _summary(error: BaseException) -> str:
    name = type(error).__qualname__
    if isinstance(error, OSError) and error.strerror and type(error).__module__ == "builtins":
        return f"{name}: {error.strerror}"
    if isinstance(error, OperationalError):  # about the connection, the disk or a lock; values follow the first line
        return f"{name}: " + str(error).partition("\n")[0]
    return name
