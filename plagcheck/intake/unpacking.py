"""Entries to a flat list of files on disk, with ZIPs opened and the upload's limits kept."""

import hashlib
import io
import stat
import zipfile
import zlib
from collections import Counter, deque
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from plagcheck.intake import names
from plagcheck.intake.member_names import member_names
from plagcheck.intake.members import CHUNK, METHODS, chunks
from plagcheck.intake.results import Entry, File
from plagcheck.intake.workspace import Workspace
from plagcheck.reading import Limits, ReadError, refusals
from plagcheck.reading.sniff import ZIP_STARTS, package_format
from plagcheck.stopping import Progress

Parts = tuple[str, ...]

INDEX_BYTES_PER_FILE = 512  # a ZIP's index is held in memory, so it may be no longer than its allowed files need
LINK_EXTENSIONS = {"url", "webloc", "lnk", "gdoc", "gslides", "gsheet"}
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_ENCRYPTED = 0x1


@dataclass(frozen=True, eq=False)
class Item:
    """A file and its place in the upload. A ZIP counts as a folder."""

    parts: Parts
    file: File

    def named(self, *parts: str) -> File:
        return replace(self.file, name="/".join(parts))


def unpack(entries: Iterable[Entry], workspace: Workspace, limits: Limits, progress: Progress) -> list[Item]:
    unpacker = _Unpacker(workspace, limits, progress)
    for entry in sorted(entries, key=lambda entry: entry.name):
        unpacker.add_entry(entry)
    # Outer ZIPs come first, so that one student's ZIP cannot use up the limits before the others' files are out.
    while unpacker.archives:
        unpacker.open_archive(*unpacker.archives.popleft())
    return sorted(_whole_documents(unpacker.items), key=lambda item: item.parts)


class _Unpacker:
    def __init__(self, workspace: Workspace, limits: Limits, progress: Progress) -> None:
        self.workspace, self.limits, self.progress = workspace, limits, progress
        self.items: list[Item] = []
        self.archives: deque[tuple[Parts, Path, int]] = deque()
        self.archive_names: Counter[Parts] = Counter()
        self.files = self.uploaded_bytes = self.unpacked_bytes = 0

    def add_entry(self, entry: Entry) -> None:
        parts = names.split_path(entry.name)
        if names.is_litter(parts):
            return
        try:
            self.count(1)
            if entry.path.is_dir():
                raise refusals.link()
            size = entry.path.stat().st_size
            if self.uploaded_bytes + size > self.limits.upload_bytes:
                raise refusals.past_limit("intake.upload_too_large", limit=self.limits.upload_mb)
            self.uploaded_bytes += size
            self.add_file(parts, entry.path, depth=0)
        except ReadError as refusal:
            self.refuse(parts, refusal)
        except OSError as error:
            self.refuse(parts, refusals.unreadable("intake.cannot_open", cause=error.strerror))

    def add_file(self, parts: Parts, path: Path, depth: int, dated: str = "") -> None:
        if self.is_archive(parts, path):
            if depth >= self.limits.zip_depth:
                raise refusals.unreadable("intake.too_deep", limit=self.limits.zip_depth)
            self.archive_names[parts] += 1
            if (nth := self.archive_names[parts]) > 1:  # two students' "essay.zip" are not one folder
                parts = (*parts[:-1], f"{names.stem(parts[-1])} ({nth}).zip")
            self.archives.append((parts, path, depth + 1))
            return
        size = path.stat().st_size
        if size > self.limits.file_bytes:
            raise refusals.too_large(self.limits)
        with path.open("rb") as content:
            sha256 = hashlib.file_digest(content, "sha256").hexdigest()
        file = File(parts[-1], "/".join(parts), path, size, sha256, dated=dated)
        is_link = names.extension(parts[-1]) in LINK_EXTENSIONS
        self.items.append(Item(parts, file.refused(refusals.link()) if is_link else file))

    def is_archive(self, parts: Parts, path: Path) -> bool:
        with _BoundedReader(path, self.limits) as content:
            if content.read(4) not in ZIP_STARTS:
                return False
            try:
                with _open(content) as archive:
                    return package_format(archive.namelist()) is None
            except ZIP_FAULTS:
                return names.extension(parts[-1]) == "zip"  # a damaged document is for its reader to explain

    def open_archive(self, parts: Parts, path: Path, depth: int) -> None:
        try:
            with _BoundedReader(path, self.limits) as content, _open(content) as archive:
                members = _members(archive)
                if not members:
                    raise refusals.no_text("intake.empty_zip")
                self.count(len(members))
                for done, (inner, member) in enumerate(members):
                    self.progress("unpacking", done, len(members))
                    try:
                        self.add_file(parts + inner, self.extract(archive, member), depth, _date(member))
                    except ReadError as refusal:
                        self.refuse(parts + inner, refusal)
        except ReadError as refusal:
            self.refuse(parts, refusal)
        except ZIP_FAULTS:
            self.refuse(parts, refusals.damaged("intake.damaged_zip"))

    def extract(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Path:
        """Unpacking stops at a member's declared size, so the limits can be checked before a byte is unpacked."""
        if member.flag_bits & _ENCRYPTED:
            raise refusals.password()
        if stat.S_ISLNK(member.external_attr >> 16):
            raise refusals.link()
        if member.compress_type not in METHODS:
            raise refusals.unknown_format("intake.unusual_compression")
        try:
            if not 0 <= member.header_offset < archive.start_dir:
                raise zipfile.BadZipFile
            with closing(chunks(archive, member)) as source:
                chunk = next(source, b"")
                may_be_large = chunk.startswith(b"PK") and member.filename.lower().endswith(".zip")
                if member.file_size > self.limits.file_bytes and not may_be_large:
                    raise refusals.too_large(self.limits)
                if self.unpacked_bytes + member.file_size > self.limits.unpacked_bytes:
                    raise refusals.past_limit("intake.unpacks_too_large", limit=self.limits.unpacked_mb)
                self.unpacked_bytes += member.file_size
                path = self.workspace.new_path()
                with path.open("wb") as target:
                    target.write(chunk)
                    target.writelines(source)
        except ZIP_FAULTS:
            raise refusals.damaged() from None
        return path

    def count(self, files: int) -> None:
        if self.files + files > self.limits.files:
            raise refusals.past_limit("intake.too_many_files", limit=self.limits.files)
        self.files += files

    def refuse(self, parts: Parts, refusal: ReadError) -> None:
        self.items.append(Item(parts, File(parts[-1], "/".join(parts)).refused(refusal)))


class _BoundedReader(io.BufferedReader):
    """Refuses the one long read in which zipfile would load the index of millions of members."""

    def __init__(self, path: Path, limits: Limits) -> None:
        super().__init__(io.FileIO(path))
        self.limits = limits

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > max(2 * CHUNK, self.limits.files * INDEX_BYTES_PER_FILE):
            raise refusals.past_limit("intake.too_many_files", limit=self.limits.files)
        return super().read(size)


def _members(archive: zipfile.ZipFile) -> list[tuple[Parts, zipfile.ZipInfo]]:
    named = zip(member_names(archive.infolist()), archive.infolist(), strict=True)
    files = ((names.split_path(name), member) for name, member in named if not name.endswith(("/", "\\")))
    return [(parts, member) for parts, member in files if not names.is_litter(parts)]


def _open(content: io.BufferedReader) -> zipfile.ZipFile:
    """In an uncompressed ZIP that was cut short, zipfile finds the index of a document inside, and opens that."""
    archive = zipfile.ZipFile(content)
    if min((member.header_offset for member in archive.infolist()), default=0) > 0:
        raise zipfile.BadZipFile
    return archive


def _date(member: zipfile.ZipInfo) -> str:
    """Empty where the ZIP has only the placeholder that many programs write."""
    try:
        return datetime(*member.date_time).isoformat() if member.date_time[0] > 1980 else ""
    except ValueError:
        return ""


def _whole_documents(items: list[Item]) -> Iterable[Item]:
    """Pages can save a document as a folder, in which only Index.zip holds text."""
    packages = {
        i.parts[:-1] for i in items if i.parts[-1] == "Index.zip" and i.file.origin.endswith(".pages/Index.zip")
    }
    for item in items:
        if item.parts[:-1] in packages and item.parts[-1] == "Index.zip":
            yield Item(item.parts[:-1], item.named(item.parts[-2]))
        elif not (packages and any(item.parts[:end] in packages for end in range(len(item.parts)))):
            yield item
