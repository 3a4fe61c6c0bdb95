import struct

import pytest

from plagcheck.reading import Limits
from plagcheck.reading.sniff import package_format
from tests.support import documents
from tests.support.reading import ESSAY, members, parse, refusal

LOCK = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>/ID[<00><00>]/Root" % (b"11" * 32, b"22" * 32)
BAD_FILES = {
    "password": [
        documents.locked_docx(),
        documents.doc(ESSAY, locked=True),
        documents.pdf(ESSAY).replace(b"/Root", LOCK),
        documents.odt_from_xml("", manifest="<manifest:encryption-data/>"),
        documents.zipped({".iwph": "", "Index/Document.iwa": "?"}),
    ],
    "no text": [b"", b" \r\n", documents.docx("", hidden="all white")],
    "link": [
        b"[InternetShortcut]\r\nURL=https://example.edu/essay\r\n",
        b'{"doc_id": "1a2b", "email": "mira@example.edu"}',
        b"<?xml version='1.0'?><plist><dict><key>URL</key><string>https://example.edu</string></dict></plist>",
        b'<html><meta http-equiv="Refresh" content="0; url=https://example.edu"><p>Click here</p>',
    ],
    "unknown format": [
        b"\x7fELF" + bytes(200),
        b"Rar!\x1a\x07\x00",
        b'<?xml version="1.0"?><?mso-application progid="Word.Document"?><document/>',
        documents.zipped({"essay.txt": ESSAY}),
        documents.zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}),
        documents.ole({"PowerPoint Document": b""}),
    ],
    "damaged": [b"%PDF-1.7\n", b"\x89PNG\r\n\x1a\n", documents.docx_from_xml("<w:p>")],
}


@pytest.mark.parametrize(
    ("status", "data"),
    [pytest.param(status, data, id=status) for status, files in BAD_FILES.items() for data in files],
)
def test_the_reason_names_the_cause(status, data):
    error = refusal(data)
    assert error.status == status
    assert status in error.message or status == "unknown format"
    assert ("password" in error.message) == (status == "password")


def test_a_pages_file_that_fails_says_how_to_export():
    assert "Export To > Word" in refusal(documents.zipped({"Index/Document.iwa": "newer"})).message


def with_doctype(doctype, reference):
    parts = members(documents.docx("before REFERENCE after"))
    parts["word/document.xml"] = doctype.encode() + parts["word/document.xml"].replace(b"REFERENCE", reference)
    return documents.zipped(parts)


def test_entities_and_outside_definitions_are_never_loaded(tmp_path):
    (tmp_path / "outside.txt").write_text("outside")
    (tmp_path / "outside.dtd").write_text('<!ENTITY e "outside">')
    for doctype in (
        f'<!DOCTYPE d [<!ENTITY e SYSTEM "{tmp_path.as_uri()}/outside.txt">]>',
        f'<!DOCTYPE d SYSTEM "{tmp_path.as_uri()}/outside.dtd">',
        '<!DOCTYPE d [<!ENTITY a "aaaa"><!ENTITY e "&a;&a;&a;">]>',
    ):
        assert refusal(with_doctype(doctype, b"&e;")).status == "damaged"


def test_a_harmless_doctype_is_read():
    assert parse(with_doctype('<!DOCTYPE d SYSTEM "office.dtd">', b"and")).text == "before and after"


@pytest.mark.parametrize("build", [documents.docx, documents.odt, documents.pptx, documents.pages])
def test_the_size_limit_holds_once_unpacked(build):
    bomb = documents.zipped(members(build(ESSAY)) | {"padding": bytes(2 << 20)})
    assert refusal(bomb, file_mb=1).status == "too large"


def test_a_part_that_lies_about_its_size_is_damaged():
    bomb = bytearray(documents.docx_from_xml(" " * (4 << 20)))
    struct.pack_into("<I", bomb, bomb.rindex(b"word/document.xml") - 22, 100)
    assert refusal(bytes(bomb), file_mb=1).status == "damaged"


def test_a_part_counts_each_time_that_it_is_used():
    bomb = documents.docx_from_xml('<w:altChunk r:id="chunk"/>' * 50, [("aFChunk", "chunk", b"word " * 20_000)])
    assert refusal(bomb, file_mb=1).status == "too large"


def test_a_snappy_block_is_measured_before_it_is_unpacked():
    assert refusal(documents.zipped({"Index/Document.iwa": b"\0\5\0\0\xff\xff\xff\xff\7"})).status == "too large"


@pytest.mark.parametrize("word", [rb"word ", rb"\'e0\'e1 ", rb"\u1072?\u1073? ", rb"{\f0 word }", b"word\\par\n"])
def test_an_rtf_far_past_the_word_limit_is_refused_before_it_is_converted(word):
    assert refusal(rb"{\rtf1 " + word * 30, words=10).status == "too large"  # converting would find it cut off
    assert len(parse(rb"{\rtf1 " + word * 10 + b"}", words=10).text.split()) == 10


def test_text_without_spaces_meets_the_word_limit_too():
    assert refusal(b"x" * 1000, words=10).status == "too large"


@pytest.mark.parametrize(
    "names", [["essay.docx"], ["a.pages", "b.pages"], ["Essay.pages"], ["index.xml"], ["Mira/word/document.xml"], []]
)
def test_an_archive_of_work_is_not_a_document(names):
    assert package_format(names) is None


def test_limits_are_settings(monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MAX_FILE_MB", "5")
    assert Limits.from_env() == Limits(file_mb=5)
    monkeypatch.setenv("PLAGCHECK_MAX_WORDS", "many")
    with pytest.raises(ValueError, match="PLAGCHECK_MAX_WORDS"):
        Limits.from_env()
