"""Taking files in.

An upload is announced with a list of its files, so that one past a limit is refused before a byte is sent. The files
then follow end to end, cut into chunks: 2,000 small files and one huge ZIP cost the same few requests and open handles.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from io import BytesIO
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext

from plagcheck.reading import Limits
from webapp import local
from webapp.accounts.models import User
from webapp.audit.log import Action
from webapp.courses import shredding, store
from webapp.courses.changes import changed, lock
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Document, Kind, Submission, Table, Upload
from webapp.courses.names import storable

CHUNK_SIZE = 8 * 2**20  # larger means fewer requests, but more memory for each and more to send again after a failure
ABANDONED_AFTER = timedelta(days=1)


@dataclass(frozen=True)
class Announced:
    path: str
    size: int
    kind: str = Kind.WORK


def check_limits(files: Sequence[Announced]) -> None:
    limits = Limits.from_env()
    size = sum(file.size for file in files)
    advice = gettext("Send it in several parts; they are checked together.")
    if not files:
        raise Refused(gettext("Choose at least one file."))
    if len(files) > limits.files:
        why = gettext("Too many files: this upload has %(count)s, and the limit is %(limit)s.")
        why %= {"count": local.number(len(files)), "limit": local.number(limits.files)}
        raise Refused(f"{why} {advice}")
    if size > limits.upload_bytes:
        limit = filesizeformat(limits.upload_bytes)
        why = gettext("Too large: this upload is %(size)s, and the limit is %(limit)s.")
        why %= {"size": filesizeformat(size), "limit": limit}
        raise Refused(f"{why} {advice}")


def begin(
    assignment: Assignment,
    user: User,
    files: Sequence[Announced],
    grouping: str = "auto",
    *,
    submission: Submission | None = None,
    replaces: bool = False,
) -> Upload:
    check_limits(files)
    return assignment.uploads.create(
        user=user,
        manifest=[asdict(file) | {"path": storable(file.path)} for file in files],
        size=sum(file.size for file in files),
        grouping=grouping,
        submission=submission,
        replaces=replaces,
    )


def add_chunk(upload: Upload, offset: int, data: bytes) -> int:
    """Return where the next chunk must start. A chunk that starts elsewhere, such as one sent twice, is dropped."""
    if offset + len(data) > upload.size or not 0 < len(data) <= CHUNK_SIZE:
        raise Refused(gettext("The upload does not match the files that were chosen. Choose them again."))
    name = store.put(upload.folder, BytesIO(data))
    with transaction.atomic():
        current = Upload.objects.select_for_update().defer("manifest").filter(pk=upload.pk).first()
        if current and current.state == Upload.State.RECEIVING and current.received == offset:
            current.chunks.append([name, len(data)])
            current.save(update_fields=["chunks"])
            return current.received
    default_storage.delete(name)
    if current is None:
        raise Refused(gettext("This upload was cancelled."))
    return current.received if current.state == Upload.State.RECEIVING else current.size


@transaction.atomic
def finish(upload: Upload, user: User) -> None:
    """Accept a complete upload and start its check. Asking twice does no harm."""
    lock(upload.assignment_id)
    upload.refresh_from_db(fields=["state", "chunks"])
    if upload.state == Upload.State.RECEIVING and upload.received != upload.size:
        raise Refused(gettext("Part of the upload did not arrive. Try again."))
    if _advance(upload, Upload.State.RECEIVING):
        changed(upload.assignment, user, Action.UPLOAD, files=len(upload.manifest), size=upload.size)


@transaction.atomic
def choose(upload: Upload, user: User, choice: str) -> None:
    """Say which of the assignments in a download is meant."""
    lock(upload.assignment_id)
    if choice not in upload.choices:
        raise Refused(gettext("Choose one of the assignments in the download."))
    if _advance(upload, Upload.State.ASKING, answers=upload.answers | {upload.asking_about: choice}):
        changed(upload.assignment, user, Action.EDIT, changed="choice of assignment")


def _advance(upload: Upload, state: str, **fields: Any) -> bool:
    return bool(Upload.objects.filter(pk=upload.pk, state=state).update(state=Upload.State.RECEIVED, **fields))


def add_files(
    assignment: Assignment, user: User, files: Iterable[tuple[str, "File[bytes]"]], kind: str = Kind.WORK
) -> Upload:
    """Upload in one call, and start the check."""
    files = list(files)
    upload = begin(assignment, user, [Announced(path, file.size, kind) for path, file in files])
    send(upload, user, (file for _, file in files))
    return upload


def send(upload: Upload, user: User, files: Iterable["File[bytes]"]) -> None:
    """Complete an upload from files that are at hand."""
    offset = 0
    try:
        for chunk in _chunks(files):
            offset = add_chunk(upload, offset, chunk)
        finish(upload, user)
    except Refused:
        discard(upload)
        raise


def _chunks(files: Iterable["File[bytes]"]) -> Iterator[bytes]:
    chunk = bytearray()
    for file in files:
        file.seek(0)
        while data := file.read(CHUNK_SIZE - len(chunk)):
            chunk += data
            if len(chunk) == CHUNK_SIZE:
                yield bytes(chunk)
                chunk.clear()
    if chunk:
        yield bytes(chunk)


@transaction.atomic
def discard(upload: Upload) -> None:
    """Drop an upload, unless it has been unpacked already."""
    if Upload.objects.filter(pk=upload.pk).exclude(state=Upload.State.UNPACKED).delete()[0]:
        shredding.schedule_deletion([f"{upload.folder}/"])


def tidy(upload: Upload) -> None:
    """Once an upload is unpacked, delete its chunks and whatever an interrupted worker stored."""
    documents = Document.objects.filter(submission__assignment=upload.assignment_id).values_list("file", flat=True)
    tables = Table.objects.filter(assignment=upload.assignment_id).values_list("file", flat=True)
    store.clear(upload.folder, keep={*documents, *tables})
    Upload.objects.filter(pk=upload.pk).update(chunks=[])


def discard_abandoned() -> None:
    for upload in Upload.objects.filter(state=Upload.State.RECEIVING, created_at__lt=timezone.now() - ABANDONED_AFTER):
        discard(upload)
    for upload in Upload.objects.filter(state=Upload.State.UNPACKED).exclude(chunks=[]):
        tidy(upload)
