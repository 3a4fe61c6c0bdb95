"""Backing up a site that is running.

A stored file never changes. It is written before the row that names it, and deleted after. So the files are copied
while the site carries on, and writers wait only while the last few are copied and a view of the database is fixed.
"""

import json
import os
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management.base import CommandError
from django.db import transaction
from django.db.models import FileField
from django.utils import timezone

from webapp.backup import layout
from webapp.backup.drafts import draft_folder
from webapp.courses.models import Upload

MOST_ROUNDS = 5
QUICK_BYTES = 32 * 2**20  # after a round this small, the next is quick enough for writers to wait for


@dataclass(frozen=True)
class Saved:
    files: int
    missing: list[str]  # named in the database, but not in the store


def save(target: Path) -> Saved:
    """The backup appears whole or not at all, and only its owner can read it."""
    layout.require_embedded()
    if not layout.database_path().is_file():
        raise CommandError(f"There is no database in {settings.DATA_DIR}. Is PLAGCHECK_DATA_DIR set as for the site?")
    if target.exists():
        raise CommandError(f"{target} exists already, and a backup replaces nothing. Give another name.")
    with draft_folder(target.parent) as scratch:
        draft = Path(scratch, "draft")
        with draft.open("wb") as out:
            with ZipFile(out, "w", strict_timestamps=False) as zipped:
                saved = _fill(zipped, Path(scratch, layout.DATABASE))
            out.flush()
            os.fsync(out.fileno())
        draft.chmod(0o600)
        draft.rename(target)
    return saved


def _fill(zipped: ZipFile, snapshot: Path) -> Saved:
    copied: set[str] = set()
    for _ in range(MOST_ROUNDS):
        if _copy_new(zipped, _named_files(), copied) < QUICK_BYTES:
            break
    with closing(sqlite3.connect(layout.database_path(), timeout=60)) as live:
        with transaction.atomic():  # takes SQLite's one write lock at once
            needed = _named_files()
            _copy_new(zipped, needed, copied)
            live.execute("BEGIN")
            live.execute("SELECT count(*) FROM sqlite_master").fetchall()  # from here on it sees no later change
        with closing(sqlite3.connect(snapshot)) as copy:
            live.backup(copy)
    zipped.write(snapshot, layout.DATABASE, ZIP_DEFLATED, compresslevel=1)
    zipped.writestr(layout.SECRET_KEY, settings.SECRET_KEY)
    files = sorted(needed & copied)
    manifest = {"format": layout.FORMAT, "made_at": timezone.now().isoformat(), "files": files}
    zipped.writestr(layout.MANIFEST, json.dumps(manifest), ZIP_DEFLATED)
    return Saved(len(files), sorted(needed - copied))


def _named_files() -> set[str]:
    names: set[str] = set()
    for model in apps.get_models():
        for field in model._meta.fields:
            if isinstance(field, FileField):
                names.update(model._base_manager.values_list(field.name, flat=True))
    for chunks in Upload.objects.exclude(state=Upload.State.UNPACKED).values_list("chunks", flat=True):
        names.update(name for name, _ in chunks)
    return set(filter(None, names))


def _copy_new(zipped: ZipFile, names: set[str], copied: set[str]) -> int:
    """Return how many bytes that was. They are not compressed: most formats of essay are already."""
    size = 0
    for name in sorted(names - copied):
        with suppress(FileNotFoundError):  # deleted meanwhile, together with its row
            zipped.write(layout.files_folder() / name, f"{layout.FILES}/{name}")
            size += zipped.filelist[-1].file_size
            copied.add(name)
    return size
