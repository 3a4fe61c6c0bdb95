"""A PDF gives what its writer typed: answers in forms, accented letters, and nothing that only the layout added."""

import textwrap

import pytest

from tests.support import documents
from tests.support.documents import pdf_from_operators, pdf_text
from tests.support.reading import ESSAY, marked, parse

PROSE = " ".join(ESSAY.split() * 3)
LINES = textwrap.wrap(PROSE, 75)
SHEET = pdf_text("1. Why did the bridge fall?", y=700) + pdf_text("2. What came next?", y=500)


def answer(kind, text, top, flags=4):
    entry = {"field": f"/Widget/FT/Tx/T(q{top})/V", "box": "/FreeText/Contents", "comment": "/Text/Contents"}[kind]
    return f"<</Subtype{entry}<feff{text.encode('utf-16-be').hex()}>/F {flags}/Rect[72 {top - 100} 500 {top}]>>"


def worksheet(*answers):
    return parse(pdf_from_operators([SHEET], page_entries=f"/Annots[{''.join(answers)}]"))


@pytest.mark.parametrize("kind", ["field", "box"])
def test_typed_answers_follow_their_questions(kind):
    document = worksheet(answer(kind, "a ferry\rThen a span, naïvely", 490), answer(kind, PROSE, 690))
    expected = ["1. Why did the bridge fall?", PROSE, "2. What came next?", "a ferry", "Then a span, naïvely"]
    assert document.text.split("\n\n") == expected


def test_a_field_may_take_its_value_from_its_form():
    data = pdf_from_operators([SHEET], page_entries="/Annots[91 0 R]")
    data = data.replace(b"/Type/Catalog", b"/Type/Catalog/AcroForm<</Fields[90 0 R]>>").replace(
        b"xref\n0",
        b"90 0 obj<</FT/Tx/T(q)/V(It was old.)/Kids[91 0 R]>>endobj\n"
        b"91 0 obj<</Type/Annot/Subtype/Widget/Parent 90 0 R/Rect[72 600 500 690]>>endobj\nxref\n0",
    )
    assert "fall?\n\nIt was old.\n\n2." in parse(data).text


def test_comments_and_hidden_fields_are_not_answers():
    document = worksheet(answer("comment", "Good work", 690), answer("field", "The key", 490, flags=2))
    assert (document.text, document.hidden_text) == ("1. Why did the bridge fall?\n\n2. What came next?", "The key")


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (r"[(L'\264)444(et\264)444(e)-333(du)-333(gar\270)416(con)]TJ", "L'été du garçon"),
        (r"[(vint)-400(`)444(a)-333(la)-333(f\210)444(ete)]TJ", "vint à la fête"),
        (r"[(une)]TJ 24 2.8 Td[(\264)]TJ -1.8 -2.8 Td[(Ecole)-333(de)-333(ville)]TJ", "une École de ville"),
        (r"(It\264s `code` and x^2)Tj", "It´s `code` and x^2"),
    ],
)
def test_an_accent_that_is_drawn_over_a_letter_is_part_of_it(shown, expected):
    assert parse(pdf_from_operators([f"BT /F 11 Tf 72 400 Td {shown} ET"])).text == expected


@pytest.mark.parametrize("every", [1, 5])
@pytest.mark.parametrize("x", [40, 540])
@pytest.mark.parametrize("apart", [False, True])
def test_line_numbers_are_not_wording(every, x, apart):
    lines = [pdf_text(line, y=700 - 20 * row) for row, line in enumerate(LINES)]
    numbers = [pdf_text(str(row + 1), x, 700 - 20 * row, 8) * ((row + 1) % every == 0) for row in range(len(LINES))]
    operators = lines + numbers if apart else [number + line for number, line in zip(numbers, lines, strict=True)]
    assert parse(pdf_from_operators(["".join(operators)])).text.split() == PROSE.split()


@pytest.mark.parametrize("around", [[], LINES[:4]])
def test_numbered_answers_keep_their_numbers(around):
    lines = [
        *around,
        *(f"{number} {'Because the river rose in the night' if around else 'B'}" for number in range(1, 9)),
    ]
    data = pdf_from_operators(["".join(pdf_text(line, y=600 - 14 * row) for row, line in enumerate(lines))])
    assert parse(data).text.split() == " ".join(lines).split()


@pytest.mark.parametrize("build", [documents.pdf, documents.docx])
@pytest.mark.parametrize("leader", [" ." * 20, "." * 40, "…" * 12])
def test_dot_leaders_are_not_wording(build, leader):
    document = parse(build(f"1.1 Method{leader} 2\n\n1.2 Results{leader} 14\n\nName:{leader} Ada\n\nWell... no."))
    assert marked(document, "contents") == ["1.1 Method", "1.2 Results"]
    assert " ".join(document.text.split()) == "1.1 Method 1.2 Results Name: Ada Well... no."


@pytest.mark.parametrize("shown", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn", ["", "0 1 -1 0 612 0 cm", "-1 0 0 -1 612 792 cm", "0 -1 1 0 0 792 cm"])
def test_a_page_reads_forwards_whichever_way_up_it_is(shown, drawn):
    words = PROSE.split()[:20]
    pieces = [pdf_text(word, 72 + 50 * (n % 5), 400 - 14 * (n // 5), before=drawn) for n, word in enumerate(words)]
    assert parse(pdf_from_operators(["".join(pieces)], page_entries=f"/Rotate {shown}")).text.split() == words
