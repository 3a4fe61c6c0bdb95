"""The names of a ZIP's members, whatever wrote it. Where it does not say UTF-8, zipfile assumes the DOS code page."""

import struct
import zlib
from collections.abc import Sequence
from zipfile import ZipInfo

UTF8_FLAG = 0x800
UNICODE_PATH = 0x7075  # Info-ZIP's extra field: a version, the checksum of the legacy name, and the name in UTF-8
# What Windows writes in each part of the world.
CODE_PAGES = (
    "cp437", "cp850", "cp852", "cp857", "cp866", "cp737", "cp862", "cp874", "cp1252", "cp1256",
    "cp932", "cp949", "gb18030", "big5hkscs",
)  # fmt: skip


def member_names(members: Sequence[ZipInfo]) -> list[str]:
    """Decode before splitting at backslashes: in Shift JIS, GBK and Big5 that byte can be half of a character."""
    import chardet  # slow to import, and a folder of files does not need it

    found = [_name(member) for member in members]
    legacy = b"\n".join(name for name in found if isinstance(name, bytes))
    encoding = (legacy and chardet.detect(legacy, include_encodings=CODE_PAGES)["encoding"]) or "cp437"
    return [name if isinstance(name, str) else name.decode(encoding, "replace") for name in found]


def _name(member: ZipInfo) -> str | bytes:
    """Bytes when the archive's code page is needed. A Mac writes UTF-8 without saying so."""
    if member.flag_bits & UTF8_FLAG:
        return member.filename
    written = member.orig_filename.encode("cp437")
    try:
        return (_unicode_path(member.extra, written) or written).decode()
    except UnicodeError:
        return written


def _unicode_path(extra: bytes, written: bytes) -> bytes:
    while len(extra) >= 4:
        field, size = struct.unpack_from("<HH", extra)
        data, extra = extra[4 : 4 + size], extra[4 + size :]
        if field == UNICODE_PATH and data[:5] == struct.pack("<BI", 1, zlib.crc32(written)):
            return data[5:]
    return b""
