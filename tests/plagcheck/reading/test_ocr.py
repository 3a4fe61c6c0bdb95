import io

import pypdfium2
import pytest

from plagcheck.messages import Message
from tests.support import documents
from tests.support.reading import ESSAY, needs_tesseract, parse, refusal

SCANS = {
    "photo": documents.photo,
    "pdf": documents.scan,
    "pasted into Word": lambda text: documents.docx("", images=[documents.photo(text)]),
}


def joined(*pdfs):
    whole, buffer = pypdfium2.PdfDocument.new(), io.BytesIO()
    for data in pdfs:
        whole.import_pages(pypdfium2.PdfDocument(data))
    whole.save(buffer)
    return buffer.getvalue()


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@needs_tesseract
@pytest.mark.parametrize("build", SCANS.values(), ids=SCANS)
def test_a_scan_is_read_with_a_notice(build):
    document = parse(build(ESSAY))
    assert (document.text, document.ocr, document.notices) == (ESSAY, True, (Message("reading.ocr"),))


@needs_tesseract
def test_an_upside_down_photo_is_read():
    assert "charged one apple a trip" in parse(documents.photo(ESSAY, "JPEG", turn=180)).text


@needs_tesseract
def test_a_picture_without_writing_is_refused_not_guessed_at():
    assert refusal(documents.figure()).status == "scan"


@needs_tesseract
def test_too_many_scanned_pages_are_refused():
    assert refusal(joined(*[documents.scan(ESSAY)] * 3), ocr_pages=2).status == "too large"


@pytest.mark.parametrize("build", SCANS.values(), ids=SCANS)
def test_without_tesseract_the_reason_says_how_to_get_it(build, no_tesseract):
    error = refusal(build(ESSAY))
    assert error.status == "scan"
    assert "install tesseract" in error.message


def test_unread_pages_among_typed_ones_are_a_notice(no_tesseract):
    document = parse(joined(documents.pdf(ESSAY), documents.scan(ESSAY)))
    assert document.text == ESSAY
    assert "not compared (1 of 2)" in document.notices[0]


def test_a_typed_cover_does_not_pass_for_the_scanned_essay(no_tesseract):
    assert refusal(joined(documents.pdf("Mira Okafor, History 101"), documents.scan(ESSAY))).status == "scan"
