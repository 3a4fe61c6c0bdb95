"""The ZIP-of-XML container of docx, pptx, odt and Pages files, opened so that it cannot do harm."""

import io
import posixpath
import zipfile
from collections.abc import Collection
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from lxml import etree

from plagcheck.reading import refusals
from plagcheck.reading.draft import Draft

Element = etree._Element

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".heic")


class Package:
    def __init__(self, data: bytes, draft: Draft) -> None:
        self.draft = draft
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.members = {info.filename.replace("\\", "/").lower(): info for info in self._zip.infolist()}
        if sum(info.file_size for info in self._zip.infolist()) > draft.limits.file_bytes:
            raise refusals.too_large(draft.limits)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self.members

    def read(self, name: str) -> bytes:
        info = self.members[name.lower()]
        if info.flag_bits & 1:
            raise refusals.password()
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise refusals.damaged()  # no editor writes the others, and they cannot be unpacked a little at a time
        self.draft.count_unpacked(info.file_size)
        with self._zip.open(info) as member:
            return member.read(info.file_size + 1)  # the size may be a lie: a bare read() would unpack it all

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name))

    def related(self, part: str = "") -> dict[str, tuple[str, str]]:
        """The parts that an Office part points to, by id: (kind, name). Addresses outside the file are left out."""
        folder, base = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{base}.rels")
        found = {}
        for link in self.xml(listing) if listing in self else ():
            target = unquote(link.get("Target", "")).replace("\\", "/")
            name = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
            if link.get("TargetMode") != "External" and name in self:
                found[link.get("Id", "")] = (link.get("Type", "").rpartition("/")[2], name)
        return found

    def main_part(self) -> str:
        """The name of an Office file's main part. Notes who wrote the file on the way."""
        parts = dict(self.related().values())
        if "core-properties" in parts:
            properties = self.xml(parts["core-properties"])
            self.draft.author = properties.findtext("{*}creator") or ""
            self.draft.last_editor = properties.findtext("{*}lastModifiedBy") or ""
            self.draft.created = properties.findtext("{*}created") or ""
            self.draft.modified = properties.findtext("{*}modified") or ""
        return parts["officeDocument"]

    def add_pictures(self, names: list[str], logos: Collection[str] = ()) -> None:
        """Note each picture as evidence, and read them by OCR where they show text."""
        pictures = {name: self.read(name) for name in dict.fromkeys(names) if name.lower().endswith(_PICTURES)}
        for picture in pictures.values():
            self.draft.add_image(picture)
        if pictures:
            from plagcheck.reading import image

            image.add_figures([data for name, data in pictures.items() if name not in logos], self.draft)
            image.add_embedded(list(pictures.values()), self.draft)


def parse_xml(data: bytes) -> Element:
    """No entity is expanded, and no other file or address is opened."""
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_NO_MEMORY:  # type: ignore[attr-defined]
            raise MemoryError from error
        raise
    doctype: Any = root.getroottree().docinfo.internalDTD
    if doctype is not None and (doctype.entities() or next(root.iter(etree.Entity), None) is not None):
        raise refusals.damaged()
    return root


def name_of(element: Element) -> str:
    """The tag without its namespace, which differs between versions of a format."""
    return _local(element.tag)


def attribute(element: Element | None, name: str) -> str | None:
    """An attribute in whichever namespace."""
    if element is None:
        return None
    return next((str(value) for key, value in element.items() if _local(key) == name), None)


@lru_cache(maxsize=4096)
def _local(tag: str) -> str:
    return tag.rpartition("}")[2]
