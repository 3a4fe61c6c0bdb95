"""Apple Pages: XML until 2013, and since then Protocol Buffers compressed with Snappy ("IWA")."""

import gzip
import io
from collections.abc import Iterator

import cramjam

from plagcheck.reading import refusals
from plagcheck.reading.document import ReadError
from plagcheck.reading.draft import Draft
from plagcheck.reading.package import Element, Package, attribute, name_of, parse_xml

Message = dict[int, list[int | bytes]]  # a field's number -> its values

_TEXT_STORAGE, _TABLE_STRINGS = 2001, 6005
_BODY, _HEADER, _TEXT_BOX, _COMMENT = 0, 1, 3, 4
_ENCRYPTED_METHODS = (0x636B, 0x636C)
_SKIPPED = {"section-prototypes", "stylesheet", "headers", "footers", "annotations", "ghost-text", "deleted-text"}


def extract(data: bytes, draft: Draft) -> None:
    package = Package(data, draft)
    names = {name.rpartition("/")[2]: name for name in package.members}
    if ".iwph" in names or any(info.compress_type in _ENCRYPTED_METHODS for info in package.members.values()):
        raise refusals.password()
    try:
        if "index.zip" in names:
            _add_archives(Package(package.read(names["index.zip"]), draft), draft)
        elif "document.iwa" in names:
            _add_archives(package, draft)
        elif "index.xml" in names:
            draft.add(_xml_paragraphs(package.xml(names["index.xml"])))
        else:
            xml = gzip.GzipFile(fileobj=io.BytesIO(package.read(names["index.xml.gz"]))).read(draft.limits.file_bytes)
            draft.count_unpacked(len(xml))
            draft.add(_xml_paragraphs(parse_xml(xml)))
    except (ReadError, MemoryError):
        raise
    except Exception as error:  # Apple does not publish the format, so this may just be a newer one
        raise refusals.damaged("reading.damaged_pages") from error


def _xml_paragraphs(element: Element) -> Iterator[str]:
    name = name_of(element)
    if name == "p":
        yield "".join(_xml_text(element))
    elif name == "ct" and (cell := attribute(element, "s")):
        yield cell
    elif name not in _SKIPPED:
        for child in element:
            yield from _xml_paragraphs(child)


def _xml_text(element: Element) -> Iterator[str]:
    yield " " if name_of(element) in ("tab", "br", "lnbr", "crbr") else element.text or ""
    for child in element:
        if name_of(child) not in _SKIPPED:
            yield from _xml_text(child)
        yield child.tail or ""


def _add_archives(package: Package, draft: Draft) -> None:
    body, rest = [], []
    for name in package.members:
        if not name.endswith(".iwa") or "stylesheet" in name:
            continue
        for kind, payload in _objects(_decompress(package.read(name), draft)):
            if kind == _TABLE_STRINGS:
                entries = sorted(_messages(_parse(payload), 3), key=lambda entry: _number(entry, 1))
                rest += [cell.decode() for entry in entries for cell in _strings(entry, 3)]
            elif kind == _TEXT_STORAGE:
                storage = _parse(payload)
                role = _number(storage, 1, _TEXT_BOX)
                if role == _BODY:
                    body.append(_stored_text(storage))
                elif role not in (_HEADER, _COMMENT):
                    rest.append(_stored_text(storage))
    for text in body + rest:
        draft.add(text.translate({4: "\n", 5: "\n", 12: "\n"}).split("\n"))  # section, layout and page breaks


def _stored_text(storage: Message) -> str:
    """Deleted text stays in the string while changes are tracked; field 22 says where each deletion starts and ends."""
    units = b"".join(_strings(storage, 3)).decode().encode("utf-16-le")
    entries = [entry for table in _messages(storage, 22) for entry in _messages(table, 1)]
    marks = [(0, False), *sorted((2 * _number(entry, 1), 2 in entry) for entry in entries)]
    ends = [start for start, _ in marks[1:]] + [len(units)]
    kept = (units[start:end] for (start, deleted), end in zip(marks, ends, strict=True) if not deleted)
    return b"".join(kept).decode("utf-16-le")


def _decompress(data: bytes, draft: Draft) -> bytes:
    """Each block is a zero byte, a length of three bytes, and raw Snappy."""
    stream, blocks = io.BytesIO(data), []
    while header := stream.read(4):
        block = _take(stream, int.from_bytes(header[1:], "little"))
        draft.count_unpacked(cramjam.snappy.decompress_raw_len(block))
        blocks.append(bytes(cramjam.snappy.decompress_raw(block)))
    return b"".join(blocks)


def _objects(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each object's type and bytes. A header lists the types and lengths of those that follow it."""
    stream = io.BytesIO(data)
    while stream.tell() < len(data):
        for info in _messages(_parse(_take(stream, _varint(stream))), 2):
            yield _number(info, 1), _take(stream, _number(info, 3))


def _parse(data: bytes) -> Message:
    stream = io.BytesIO(data)
    message: Message = {}
    while stream.tell() < len(data):
        field, wire_type = divmod(_varint(stream), 8)
        if wire_type == 0:
            message.setdefault(field, []).append(_varint(stream))
        else:
            size = _varint(stream) if wire_type == 2 else {1: 8, 5: 4}[wire_type]
            message.setdefault(field, []).append(_take(stream, size))
    return message


def _varint(stream: io.BytesIO) -> int:
    value = 0
    for shift in range(0, 70, 7):
        [byte] = _take(stream, 1)
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return value
    raise ValueError("a number has no end")


def _take(stream: io.BytesIO, size: int) -> bytes:
    data = stream.read(size)
    if len(data) < size:
        raise ValueError("the data ends early")
    return data


def _number(message: Message, field: int, default: int = 0) -> int:
    return next((value for value in message.get(field, ()) if isinstance(value, int)), default)


def _strings(message: Message, field: int) -> list[bytes]:
    return [value for value in message.get(field, ()) if isinstance(value, bytes)]


def _messages(message: Message, field: int) -> list[Message]:
    return [_parse(value) for value in _strings(message, field)]
