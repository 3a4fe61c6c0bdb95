"""Reading in processes of their own, so that a parser that hangs, crashes or eats memory costs only one file.

These are plain subprocesses: Celery's prefork children may not start `multiprocessing` pools, its threads ignore time
limits, and PDFium is not thread-safe.
"""

import atexit
import json
import os
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread

from plagcheck.messages import from_json
from plagcheck.reading import refusals
from plagcheck.reading.document import Document, ReadError
from plagcheck.reading.formats import read_bytes
from plagcheck.reading.limits import Limits
from plagcheck.reading.sniff import sniff
from plagcheck.reading.source import programming_language

# -P keeps the current folder, which may be full of students' Python files, off the import path.
COMMAND = [sys.executable, "-P", "-m", "plagcheck.reading.worker"]
READY = b"ready\n"
# Starting a process costs about as much as reading this many essays; fewer do not earn another one.
FILES_FOR_A_PROCESS = 8
MOST_PROCESSES = 8
SMALL_SOURCE = 500_000  # bytes
VARIABLES = ("PATH", "PLAGCHECK_", "PYTHON", "TESSDATA_", "TMPDIR")  # the part of the environment that reading heeds

AnyPath = str | os.PathLike[str]
Process = subprocess.Popen[bytes]

# The process that last finished its files, with what it was started for. It waits a few seconds for more.
_spare: list[tuple[Process, object]] = []


def read(path: AnyPath, limits: Limits | None = None) -> Document:
    """Read one file, whatever its format. Raises ReadError with the cause."""
    if data := _plain_source(Path(path), limits := limits or Limits.from_env()):
        return read_bytes(data, limits, Path(path).name)
    [result] = read_many([path], limits)
    if isinstance(result, ReadError):
        raise result
    return result


def _plain_source(path: Path, limits: Limits) -> bytes:
    """A small source file's bytes, or else none. No parser reads those, so a process would cost and save nothing."""
    with suppress(OSError, ReadError):
        if (
            programming_language(path.name)
            and path.is_file()
            and path.stat().st_size <= min(SMALL_SOURCE, limits.file_bytes)
        ):
            data = path.read_bytes()
            if not data.lstrip().startswith((b"PK", b"{")) and sniff(data) == "text":
                return data
    return b""


def read_many(
    paths: Iterable[AnyPath],
    limits: Limits | None = None,
    *,
    processes: int | None = None,
    names: Iterable[str] | None = None,
) -> Iterator[Document | ReadError]:
    """One result for each path, in order. Reading starts at once, in the background.

    `names` are what the files were called when handed in, if they are stored under others.
    """
    places = [str(Path(path).absolute()) for path in paths]
    files = list(zip(places, names or map(os.path.basename, places), strict=True))
    limits = limits or Limits.from_env()
    processes = processes or min(_cores(), MOST_PROCESSES, 1 + len(files) // FILES_FOR_A_PROCESS)
    lanes = [_Lane(files[first::processes], limits) for first in range(min(processes, len(files)))]
    return _in_order(lanes, len(files))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_order(lanes: list["_Lane"], count: int) -> Iterator[Document | ReadError]:
    try:
        for index in range(count):
            result = lanes[index % len(lanes)].results.get()
            if not isinstance(result, Document | ReadError):
                raise result
            yield result
    finally:
        for lane in lanes:
            lane.stop()


class _Lane:
    """A share of the files, read by one process after another until each has a result."""

    def __init__(self, files: list[tuple[str, str]], limits: Limits) -> None:
        self.results: SimpleQueue[Document | Exception] = SimpleQueue()
        self._waiting = deque(files)
        self._limits = limits
        self._process: Process | None = None
        self._stopped = False
        self._lock = Lock()
        self._thread = Thread(target=self._run, name="plagcheck-reader", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            if self._process and self._process.returncode is None:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
        if not sys.is_finalizing():
            self._thread.join()

    def _run(self) -> None:
        try:
            crashed_at = None
            while self._waiting and not self._stopped:
                exit_code = self._run_process()
                timed_out = exit_code == -signal.SIGALRM
                # A crash may be an earlier file's doing, or a signal from outside, so a file gets a second try.
                if self._waiting and (timed_out or crashed_at == len(self._waiting)):
                    self._waiting.popleft()
                    self.results.put(refusals.too_slow(self._limits) if timed_out else refusals.crashed())
                else:
                    crashed_at = len(self._waiting)
        except Exception as error:
            self.results.put(error)

    def _run_process(self) -> int | None:
        """The exit status of a process that ends with files unread."""
        setup = (COMMAND, self._limits, {name: os.environ[name] for name in os.environ if name.startswith(VARIABLES)})
        with self._lock:
            if self._stopped:
                return None
            spare = _take_spare(setup)
            process = self._process = spare or _start()
        assert process.stdin and process.stdout
        try:
            with suppress(BrokenPipeError):
                job = {"limits": asdict(self._limits), "files": [*self._waiting]}
                process.stdin.write(json.dumps(job).encode() + b"\n")
                process.stdin.flush()
            is_ready, all_read = process.stdout.readline() == READY, True
            while is_ready and self._waiting and (line := process.stdout.readline()).endswith(b"\n"):
                answer = json.loads(line, object_hook=from_json)
                self._waiting.popleft()
                all_read &= "status" not in answer
                if all_read and not self._waiting:  # a broken file may have left a parser in any state
                    self._leave_spare(process, setup)
                self.results.put((ReadError if "status" in answer else Document).from_dict(answer))
        finally:
            if self._process:
                _end(process)
        if is_ready:
            return process.returncode
        if spare:  # it had given up waiting
            return self._run_process()
        raise RuntimeError(f"The process that reads files did not start: {' '.join(COMMAND)}")

    def _leave_spare(self, process: Process, setup: object) -> None:
        with self._lock:
            self._process = None
        _take_spare()
        _spare.append((process, setup))


@atexit.register
def _take_spare(setup: object = None) -> Process | None:
    """The waiting process, if it was started for the same. Any other is ended."""
    with suppress(IndexError):
        while True:
            process, its_setup = _spare.pop()
            if its_setup == setup:
                return process
            _end(process)
    return None


os.register_at_fork(after_in_child=_spare.clear)  # or two processes would talk to one reader


def _end(process: Process) -> None:
    with suppress(BrokenPipeError), process:
        process.kill()
    process.wait()


def _start() -> Process:
    import_path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    return subprocess.Popen(
        COMMAND,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # parsers' warnings quote the file, and logs hold no student text
        env=os.environ | {"PYTHONPATH": os.pathsep.join(import_path)},
        start_new_session=True,  # so that one signal ends it and its tesseract
        bufsize=1 << 16,
    )
