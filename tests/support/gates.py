"""Settings for a real site whose workers can be held in the middle of a step, and whose file store can fill up.

A test closes a gate by making a file in the data folder. That puts a fault at an exact point, however slow the machine.
"""

import os
import time
from contextlib import contextmanager
from pathlib import Path

from celery import signals
from django.core.files.storage import FileSystemStorage

ENVIRONMENT = {"DJANGO_SETTINGS_MODULE": "tests.support.gated_settings"}


def _flag(name):
    return Path(os.environ["PLAGCHECK_DATA_DIR"], name)


def _gated(step, function):
    def wait_after(*arguments):
        result = function(*arguments)
        try:
            _flag(f"{step}.closed").rename(_flag(f"{step}.holds.{os.getpid()}"))  # only one worker is caught
        except FileNotFoundError:
            return result
        while _flag(f"{step}.holds.{os.getpid()}").exists():
            time.sleep(0.02)
        return result

    return wait_after


@signals.worker_init.connect
def install(**_):
    from webapp.scans.pipeline import documents, rows

    documents.read = _gated("reading", documents.read)
    rows.prepare = _gated("comparing", rows.prepare)


@contextmanager
def held(site, step, start):
    """Call `start`, and yield the id of a worker that has done the step's work but not yet stored it."""
    (site.data_dir / f"{step}.closed").touch()
    start()
    flag = site.wait_for(lambda: next(site.data_dir.glob(f"{step}.holds.*"), None))
    try:
        yield int(flag.suffix[1:])
    finally:
        flag.unlink()


class FillableStorage(FileSystemStorage):
    def _save(self, name, content):
        if _flag("disk.full").exists():
            Path("/dev/full").write_bytes(content.read())
        return super()._save(name, content)
