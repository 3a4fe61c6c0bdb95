"""Files in Django's storage, which may be a folder or S3. Their names are random, never a student's."""

import shutil
from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from typing import IO
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.db.models.fields.files import FieldFile

from plagcheck.intake.results import Original
from webapp import full_disk
from webapp.courses import shredding
from webapp.courses.errors import NoSpace
from webapp.courses.models import Document, Table

THREADS = 4  # hides the round trips to S3


def put(folder: str, content: IO[bytes]) -> str:
    if full_disk.is_on_reserve():
        raise NoSpace
    name = f"{folder}/{uuid4().hex}"
    try:
        return default_storage.save(name, File(content))
    except OSError as error:
        default_storage.delete(name)
        if full_disk.is_full(error):
            raise NoSpace from error
        raise


def put_original(folder: str, original: Original) -> str:
    with original.open("rb") if isinstance(original, Path) else BytesIO(original.getvalue()) as content:
        return put(folder, content)


def put_all(folder: str, originals: Collection[Original]) -> dict[Original, str]:
    """All or none, so that trying again on a full disk does not fill it further."""
    with ThreadPoolExecutor(THREADS) as pool:
        attempts = {original: pool.submit(put_original, folder, original) for original in originals}
    stored = {original: attempt.result() for original, attempt in attempts.items() if not attempt.exception()}
    for attempt in attempts.values():
        if error := attempt.exception():
            delete(stored.values())
            raise error
    return stored


def copy_to(path: Path, file: FieldFile) -> None:
    """For readers that need a file on this machine's disk."""
    with file.open("rb") as stored, path.open("wb") as copy:
        shutil.copyfileobj(stored, copy)


def delete(names: Iterable[str]) -> None:
    for name in names:
        default_storage.delete(name)


def delete_rows(rows: QuerySet[Document] | QuerySet[Table]) -> None:
    """Their files follow once the transaction commits."""
    if names := list(rows.values_list("file", flat=True)):
        shredding.schedule_deletion(names)
        rows.delete()


def clear(folder: str, keep: Collection[str] = ()) -> None:
    try:
        _, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    delete({f"{folder}/{file}" for file in files}.difference(keep))
