"""A ZIP member's bytes a little at a time, however it was compressed.

zipfile has no Deflate64, which Windows writes, and unpacks bzip2 and LZMA without a bound on memory.
"""

import bz2
import copy
import lzma
import struct
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import IO

CHUNK = 1024 * 1024
DEFLATE64 = 9
DEFLATE64_STEP = 1024  # bytes, which unpack to 30 MB at most; the library has no limit of its own
LARGEST_DICTIONARY = 256 * CHUNK  # of LZMA; 7-Zip's highest setting


def chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Generator[bytes, None, None]:
    """Never more than the member's declared size. Raises BadZipFile when it is damaged."""
    if member.compress_type not in _UNPACKERS:
        with archive.open(member) as source:
            yield from iter(partial(source.read, CHUNK), b"")
        return
    packed = copy.copy(member)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, member.compress_size
    del packed.CRC  # it is that of the unpacked bytes
    size = checksum = 0
    with archive.open(packed) as source:
        try:
            for chunk in _UNPACKERS[member.compress_type](source):
                chunk = chunk[: member.file_size - size]
                size, checksum = size + len(chunk), zlib.crc32(chunk, checksum)
                yield chunk
                if size == member.file_size:
                    break
        except (OSError, ValueError, struct.error, lzma.LZMAError) as error:
            raise zipfile.BadZipFile from error
    if (size, checksum) != (member.file_size, member.CRC):
        raise zipfile.BadZipFile


def _drain(unpacker: bz2.BZ2Decompressor | lzma.LZMADecompressor, source: IO[bytes]) -> Iterator[bytes]:
    while not unpacker.eof:
        packed = source.read(CHUNK) if unpacker.needs_input else b""
        if chunk := unpacker.decompress(packed, CHUNK):
            yield chunk
        elif not packed:
            return


def _lzma(source: IO[bytes]) -> Iterator[bytes]:
    options, dictionary = struct.unpack("<4xBI", source.read(9))
    settings = {"lc": options % 9, "lp": options // 9 % 5, "pb": options // 45}
    filters = [{"id": lzma.FILTER_LZMA1, "dict_size": min(dictionary, LARGEST_DICTIONARY), **settings}]
    return _drain(lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=filters), source)


def _deflate64(source: IO[bytes]) -> Iterator[bytes]:
    """The library never lets go of what it is given, so it is given one buffer again and again."""
    import inflate64  # slow to import, and few ZIPs need it

    unpacker, buffer = inflate64.Inflater(), bytearray(DEFLATE64_STEP)
    while not unpacker.eof and (packed := source.read(DEFLATE64_STEP)):
        buffer[:] = packed.ljust(DEFLATE64_STEP, b"\0")
        if chunk := unpacker.inflate(buffer):
            yield chunk


_UNPACKERS: dict[int, Callable[[IO[bytes]], Iterator[bytes]]] = {
    zipfile.ZIP_BZIP2: lambda source: _drain(bz2.BZ2Decompressor(), source),
    zipfile.ZIP_LZMA: _lzma,
    DEFLATE64: _deflate64,
}
METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, *_UNPACKERS}
