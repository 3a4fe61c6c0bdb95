"""Run a function in a forked copy of this process, so that it can be stopped wherever it is.

A fork starts in milliseconds with the inputs, libraries and model already there. Nothing short of a process will do:
a regular expression or an array operation in a thread cannot be interrupted.
"""

import gc
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")
Progress = Callable[[str, int, int], None]

# The limit is on CPU time, so that a busy machine stops nobody. Waiting ends too, after this many times as long.
WAITING = 20

_TIMERS = {signal.SIGPROF: (signal.ITIMER_PROF, 1), signal.SIGALRM: (signal.ITIMER_REAL, WAITING)}
_forking = threading.Lock()  # so that no child holds another's end of its pipe open


class Stopped(Exception):
    """The function ran out of time."""


def run_within(seconds: float, function: Callable[[Progress], T], progress: Progress) -> T:
    """Its result or exception, which must pickle. Its other effects on memory are lost.

    The time starts afresh whenever it reports progress. Only on Linux: not all of macOS survives a fork.
    """
    if sys.platform != "linux":
        return function(progress)
    with _forking:
        ours, theirs = Pipe()
        if not (child := os.fork()):
            ours.close()
            _serve(seconds, function, theirs)
        theirs.close()
    try:
        while (message := _received(ours)) and message[0] == "progress":
            progress(*message[1])
    finally:
        ours.close()
        os.kill(child, signal.SIGKILL)
        exit_code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if not message:
        raise Stopped if -exit_code in _TIMERS else ChildProcessError(f"The comparison ended with status {exit_code}.")
    if message[0] == "error":
        raise message[1]
    result: T = message[1]
    return result


def _received(pipe: Connection) -> tuple[str, Any] | None:
    try:
        return tuple(pipe.recv())
    except (EOFError, OSError):
        return None


def _serve(seconds: float, function: Callable[[Progress], object], pipe: Connection) -> NoReturn:
    sending = threading.Lock()  # progress may come from any thread

    def send(kind: str, value: object) -> None:
        with sending:
            pipe.send((kind, value))
        _set_timers(seconds)

    try:
        gc.freeze()  # the parent's garbage, such as an open connection, is not this process's to tidy up
        for number in (signal.SIGINT, signal.SIGTERM):  # the parent decides what these mean
            signal.signal(number, signal.SIG_IGN)
        for number in _TIMERS:  # with no handler they end the process, even inside a C library
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _TIMERS)
        threading.Thread(target=_end_with_parent, args=[pipe], daemon=True).start()
        _set_timers(seconds)
        send("result", function(lambda *step: send("progress", step)))
    except BaseException as error:
        error.add_note("".join(["In the child process:\n", *traceback.format_tb(error.__traceback__)]))
        with suppress(Exception):
            send("error", error)
    finally:
        os._exit(1)


def _set_timers(seconds: float) -> None:
    for timer, times in _TIMERS.values():
        signal.setitimer(timer, seconds * times)


def _end_with_parent(pipe: Connection) -> None:
    pipe.poll(None)
    os._exit(1)
