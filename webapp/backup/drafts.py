"""A backup is drafted beside its target, which can be anywhere. So the data folder notes where, for after a crash."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from plagcheck.scratch import scratch_folder, sweep

NOTE = "backup-draft"


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    try:
        with scratch_folder(parent) as folder:
            Path(settings.DATA_DIR, NOTE + folder.name).symlink_to(folder)
            yield folder
    finally:
        remove_abandoned()


def remove_abandoned(**_: object) -> None:
    for note in Path(settings.DATA_DIR).glob(f"{NOTE}*"):
        sweep(note.resolve().parent)
        if not note.exists():
            note.unlink(missing_ok=True)
