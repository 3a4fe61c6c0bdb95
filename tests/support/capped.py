"""A real site whose every process has a cap on its memory, and ways to watch and kill those processes."""

import os
import resource
import signal
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.site import Site

CAP = 1200 * 2**20  # of what a process has allocated, which is well above what it uses


def cap(pid):
    resource.prlimit(pid, resource.RLIMIT_DATA, (CAP, CAP))


class CappedSite(Site):
    """Its temporary folder lies beside its data folder."""

    def __init__(self, folder, prefix=(), **environment):
        super().__init__(folder, TMPDIR=Path(folder, "tmp"), **environment)
        self.prefix, self.temporary = prefix, self.folder / "tmp"
        self.temporary.mkdir()

    def spawn(self, *arguments, **environment):
        process = super().spawn(*arguments, **environment)
        cap(process.pid)
        return process

    def cut_power(self):
        """Every process that the site started dies at once, so none can tidy up after another."""
        pids = [pid for process in self.processes if process.poll() is None for pid in family(process.pid)]
        for number in (signal.SIGSTOP, signal.SIGKILL):
            for pid in pids:
                with suppress(ProcessLookupError):
                    os.kill(pid, number)
        for process in self.processes:
            process.wait()


def _about(pid, name):
    try:
        return Path(f"/proc/{pid}/{name}").read_text()
    except OSError:  # it has ended
        return ""


def family(pid):
    """A process and its descendants."""
    children = []
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            children += _about(pid, f"task/{thread.name}/children").split()
    return [pid, *(each for child in children for each in family(int(child)))]


def is_typesetting(pid):
    return "pdf/worker.py" in _about(pid, "cmdline")


def typesetters(site):
    return list(filter(is_typesetting, family(site.process.pid)))


@contextmanager
def peak_memory(pid):
    """Yields a dictionary that fills with the most megabytes that each process of a family has ever used."""
    peaks, over = {}, threading.Event()

    def look():
        for each in family(pid):
            if figure := _about(each, "status").partition("VmHWM:")[2]:
                peaks[each] = int(figure.split()[0]) // 1024

    def watch():
        while not over.wait(0.05):
            look()

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peaks
    finally:
        over.set()
        watcher.join()
        look()
