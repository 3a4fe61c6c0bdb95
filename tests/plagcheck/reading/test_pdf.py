import random
import re

import pytest

from plagcheck.reading import ReadError
from plagcheck.reading.hyphens import join_lines
from tests.support import documents
from tests.support.documents import pdf_from_operators, pdf_text
from tests.support.reading import ESSAY, needs_tesseract, parse, refusal

SENTENCES = re.split(r"(?<=\.)\s+", ESSAY)
LONG_ESSAY = "\n\n".join(" ".join(random.Random(seed).sample(SENTENCES, 4)) for seed in range(30))
FIRST = pdf_text("The river rose in the night.", y=600)


@pytest.mark.parametrize(
    "rules",
    [
        '#set page(header: [Mira Okafor, History 101], numbering: "1 / 1")',
        '#set page(columns: 2, numbering: "- 1 -")\n#set par(justify: true)',
        '#set page(paper: "a6", footer: context [Page #here().page() of the flood essay])\n#set par(justify: true)',
        "#set par(leading: 1.6em, spacing: 1.6em, first-line-indent: 3em)",
        "#set page(header: context if calc.odd(here().page()) [Flood] else [Okafor], height: 12cm, margin: 2cm)",
    ],
)
def test_layout_changes_no_word(rules):
    words = parse(documents.typeset(LONG_ESSAY, rules)).text.split()
    assert words == parse(documents.docx(LONG_ESSAY)).text.split()


def test_paragraphs_run_on_over_untagged_headers_and_page_numbers():
    assert parse(documents.pdf(LONG_ESSAY)).text == LONG_ESSAY


def test_a_turned_page_is_read_like_an_upright_one():
    rows = {"One paragraph": 500, "ends here.": 486, "Another begins.": 460, "1": 220}
    lines = "".join(pdf_text(text, y=y) for text, y in rows.items())
    turned = pdf_from_operators([f"0 1 -1 0 792 0 cm {lines}"], page_entries="/Rotate 90")
    assert parse(turned).text == "One paragraph ends here.\n\nAnother begins."


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["the coun-", "cil met"], "the council met"),
        (["a well-", "known boat"], "a well-known boat"),
        (["Anglo-", "Saxon"], "Anglo-Saxon"),
        (["in and to, into and in-", "to"], "in and to, into and into"),
        (["flood-prone and flood-", "prone"], "flood-prone and flood-prone"),
        (["1914-", "1918 -", "a dash"], "1914-1918 - a dash"),
        (["河水在夜", "里上涨"], "河水在夜里上涨"),
    ],
)
def test_joining_lines(lines, expected):
    assert join_lines([lines]) == [expected]


@pytest.mark.parametrize(
    "stuffing",
    [
        pdf_text("stuffing", y=500, before="1 g"),
        pdf_text("stuffing", y=500, before="0 0 0 0 k"),
        pdf_text("stuffing", y=500, before="1 g 0 400 600 150 re f"),
        pdf_text("stuffing", y=500, before="0 0 600 50 re f 1 g"),
        pdf_text("stuffing", y=500, size=1),
        pdf_text("stuffing", x=720, y=5000, before="0.1 0 0 0.1 0 0 cm"),
        pdf_text("stuffing", y=500, before="3 Tr"),
        pdf_text("stuffing", y=900),
    ],
)
def test_hidden_text_is_left_out(stuffing):
    document = parse(pdf_from_operators([FIRST + stuffing]))
    assert (document.text, document.hidden_text) == ("The river rose in the night.", "stuffing")


@pytest.mark.parametrize(
    "seen",
    [
        pdf_text("Seen", y=500, before="0 0 0.4 rg 60 490 200 30 re f 1 g"),
        pdf_text("Seen", y=500, before="q 200 0 0 30 60 490 cm /Picture Do Q 1 g"),
        pdf_text("Seen", x=6, y=40, size=1, before="12 0 0 12 0 0 cm"),
        pdf_text("Seen", y=500, before="1 g 2 Tr"),
    ],
)
def test_what_a_reader_can_see_is_not_hidden(seen):
    document = parse(pdf_from_operators([FIRST + seen]))
    assert (document.text.split()[-1], document.notices) == ("Seen", ())


def test_hidden_letters_neither_join_nor_split_words():
    line = "BT /F 11 Tf 72 600 Td (the) Tj 1 g (x) Tj 0 g (riv) Tj /F 1 Tf (q) Tj /F 11 Tf (er rose) Tj ET"
    assert parse(pdf_from_operators([line])).text == "the river rose"


def test_a_scans_own_text_layer_is_read_as_ocr():
    page = "q 612 0 0 792 0 0 cm /Picture Do Q " + pdf_text("The river rose.", y=500, before="3 Tr")
    document = parse(pdf_from_operators([page]))
    assert (document.text, document.hidden_text, document.ocr) == ("The river rose.", "", True)


def test_chinese_in_a_font_that_is_not_embedded_is_never_dropped_silently(monkeypatch):
    monkeypatch.setenv("PLAGCHECK_OCR", "off")
    font = (
        b"/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0"
        b"/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]"
    )
    data = pdf_from_operators([f"BT /F 11 Tf 72 600 Td <{'河水上涨'.encode('utf-16-be').hex()}> Tj ET"])
    data = data.replace(b"/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding", font)
    try:
        outcome = parse(data).text
    except ReadError as error:
        outcome = error.status
    assert outcome in ("河水上涨", "scan")  # which one depends on the fonts that are installed


def garbled():
    """It looks right, but its font does not say which letters its shapes are."""
    return documents.typeset(ESSAY).replace(b"/ToUnicode", b"/NoUnicode")


def test_a_garbled_layer_is_never_compared(monkeypatch):
    monkeypatch.setenv("PLAGCHECK_OCR", "off")
    assert refusal(garbled()).status == "scan"


@needs_tesseract
def test_a_garbled_layer_is_read_by_ocr():
    document = parse(garbled())
    assert document.ocr
    assert SENTENCES[1] in document.text
