"""The process that reads files: limits and paths come in as a line of JSON, and a line goes out for each file."""

import json
import os
import resource
import signal
import sys
from contextlib import suppress
from pathlib import Path

from plagcheck.messages import to_json
from plagcheck.reading import refusals
from plagcheck.reading.document import Document, ReadError
from plagcheck.reading.formats import read_bytes
from plagcheck.reading.isolation import READY
from plagcheck.reading.limits import MB, Limits

IDLE_SECONDS = 10  # how long to wait for more files: a start costs as much as reading dozens


def main() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not be taken for an answer
    for line in sys.stdin.buffer:
        signal.alarm(0)
        job = json.loads(line)
        limits = Limits(**job["limits"])
        _confine(limits)
        answers.write(READY)
        answers.flush()
        for path, name in job["files"]:
            signal.alarm(limits.read_seconds)
            answer = json.dumps(to_json(_read(Path(path), name, limits).as_dict()), ensure_ascii=False).encode()
            signal.alarm(0)  # waiting for the parent is not the file's fault
            answers.write(answer + b"\n")
            answers.flush()
        signal.alarm(IDLE_SECONDS)


def _confine(limits: Limits) -> None:
    # With no handler the alarm ends the process even inside a C library, and even when its parent has died.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # a stricter limit is in force already, or this is macOS
        resource.setrlimit(resource.RLIMIT_AS, (limits.read_memory_mb * MB,) * 2)


def _read(path: Path, name: str, limits: Limits) -> Document | ReadError:
    try:
        if path.stat().st_size > limits.file_bytes:
            return refusals.too_large(limits)
        if not path.is_file():
            return refusals.unreadable("reading.not_a_file")
        return read_bytes(path.read_bytes(), limits, name)
    except OSError as error:
        if not error.strerror:
            return refusals.unreadable("reading.disk_error")
        return refusals.unreadable("reading.cannot_open", cause=error.strerror.lower())
    except MemoryError:
        return refusals.out_of_memory(limits)
    except ReadError as error:
        return error


if __name__ == "__main__":
    main()
