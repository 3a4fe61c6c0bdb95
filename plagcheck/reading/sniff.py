"""Which format a file is in, by its content: names lie."""

import io
import re
import zipfile
from collections.abc import Collection

from plagcheck.reading import refusals

ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty ZIP's

_IMAGE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|II\*\x00|MM\x00\*|GIF8[79]a|BM.{4}\x00{4}|RIFF.{4}WEBP|\x00{3}.ftyp(?:avif|hei[cxms]|hev[cx]|m[is]f1)",
    re.DOTALL,
)
# A PDF may have junk before its header; a text that only mentions "%PDF-1.7" has no objects after it.
_PDF = re.compile(rb"%PDF-|.{1,1024}?%PDF-\d.{0,1024}?\d\s+obj", re.DOTALL)
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_LINK = re.compile(rb"L\x00\x00\x00\x01\x14\x02\x00|book\x00{4}mark|bplist00.{1,8}URL", re.DOTALL)
_OTHER_ARCHIVE = re.compile(rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08|\xfd7zXZ|.{257}ustar[ \x00]", re.DOTALL)
_REFUSED = {"xlsx": "reading.spreadsheet", "keynote": "reading.keynote", "xps": "reading.xps", None: "reading.archive"}


def sniff(data: bytes) -> str:
    """The format's name. What is "text" is told apart further once it is decoded."""
    if data.startswith(ZIP_STARTS):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            found = package_format(archive.namelist())
        if found is None or found in _REFUSED:
            raise refusals.unknown_format(_REFUSED[found])
        return found
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "doc"
    if _LINK.match(data):
        raise refusals.link()
    if _OTHER_ARCHIVE.match(data):
        raise refusals.unknown_format(_REFUSED[None])
    signatures = {"rtf": _RTF, "image": _IMAGE, "pdf": _PDF}
    return next((name for name, signature in signatures.items() if signature.match(data)), "text")


def package_format(names: Collection[str]) -> str | None:
    """The format of a ZIP with these members when it is one document, or None when it is a plain archive."""
    paths = {name.replace("\\", "/").lower() for name in names if not name.startswith("__MACOSX")}
    folders = {path.partition("/")[0] for path in paths}
    if "[content_types].xml" in paths:
        by_folder = {"word": "docx", "ppt": "pptx", "xl": "xlsx", "documents": "xps"}
        return next((name for folder, name in by_folder.items() if folder in folders), "docx")
    if "content.xml" in paths and paths & {"mimetype", "meta-inf/manifest.xml"}:
        return "odt"
    if len(folders) == 1 and min(folders).endswith(".pages"):  # a Pages bundle, zipped by the browser
        paths = {path.partition("/")[2] for path in paths}
    if any(path.startswith("index/slide") and path.endswith(".iwa") for path in paths):
        return "keynote"
    is_bundle = "index.zip" in paths and any(path.startswith("metadata/") for path in paths)
    is_old = paths & {"index.xml", "index.xml.gz"} and paths & {"buildversionhistory.plist", "quicklook/thumbnail.jpg"}
    return "pages" if is_bundle or is_old or paths & {"index/document.iwa", ".iwph"} else None
