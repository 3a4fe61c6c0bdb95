"""Filling an empty data folder from a backup."""

import json
import os
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management.base import CommandError
from django.db.migrations.loader import MigrationLoader

from plagcheck.scratch import scratch_folder, sweep
from webapp.backup import layout

# Every command makes a key in a data folder that has none, and a mount point comes with lost+found.
HARMLESS = {layout.SECRET_KEY, "lost+found"}
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, sqlite3.DatabaseError)


def restore(source: Path) -> int:
    """Return the number of files. Nothing is put in place until every part has passed its checksum."""
    layout.require_embedded()
    data, files = Path(settings.DATA_DIR), layout.files_folder().resolve()
    for folder in (data, files):
        sweep(folder)  # of a restore that was cut short
    _require_empty(data, but=files)
    _require_empty(files)
    files.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Two scratch folders, since the files may lie on another disk and a rename cannot cross to it.
    with (
        scratch_folder(data) as new_data,
        scratch_folder(files) as new_files,
    ):
        try:
            count = _unpack(source, new_data, new_files)
        except DAMAGE as error:
            raise CommandError(
                f"{source} is damaged or cut short, or is not a PlagCheck backup ({error}). Nothing was restored."
            ) from None
        for folder in Path(new_files, layout.FILES).glob("*"):
            folder.rename(files / folder.name)
        os.link(Path(new_data, layout.DATABASE), layout.database_path())  # fails if a site has started here since
        Path(new_data, layout.SECRET_KEY).replace(data / layout.SECRET_KEY)
    return count


def _require_empty(folder: Path, but: Path | None = None) -> None:
    if found := sorted(path.name for path in folder.glob("*") if path.name not in HARMLESS and path != but):
        raise CommandError(
            f"{folder} is not empty (it holds {found[0]}), and a restore overwrites nothing. "
            "Move that folder aside, or set PLAGCHECK_DATA_DIR to a new one."
        )


def _unpack(source: Path, new_data: Path, new_files: Path) -> int:
    with ZipFile(source) as zipped:
        if any(member.header_offset < 0 for member in zipped.infolist()):  # zipfile would blame the disk
            raise BadZipFile("Bad offset in its index")
        manifest = json.loads(zipped.read(layout.MANIFEST))
        if manifest["format"] != layout.FORMAT:
            raise _too_new(source)
        for name in (layout.DATABASE, layout.SECRET_KEY):
            Path(zipped.extract(name, new_data)).chmod(0o600)
        if _migrations_in(new_data / layout.DATABASE) - set(MigrationLoader(None).disk_migrations):
            raise _too_new(source)
        for name in manifest["files"]:
            zipped.extract(f"{layout.FILES}/{name}", new_files)  # it keeps any name inside the folder
    return len(manifest["files"])


def _migrations_in(database: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(database)) as connection:
        if connection.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("Its database is malformed")
        return set(connection.execute("SELECT app, name FROM django_migrations"))


def _too_new(source: Path) -> CommandError:
    return CommandError(f"{source} was made by a newer PlagCheck. Upgrade this one first. Nothing was restored.")
