"""What a file knows of its paragraphs is kept, the same in every format."""

import pytest

from plagcheck.sections import Content
from tests.support import documents
from tests.support.documents import WORD, docx_from_xml, odt_from_xml, pdf_from_operators, pdf_text, run
from tests.support.essays import essay
from tests.support.reading import ESSAY, marked, parse

BODY = ESSAY.split("\n\n")[0]
ROWS = [["", "depth", "flow"], ["north", "", "12"], ["south", "3", ""]]
MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{run(text)}</w:p>"


def table(whole, row, cell):
    return whole.format("".join(row.format("".join(map(cell.format, cells))) for cells in ROWS))


def word():
    """As a German Word saves it, whose styles have English names and German ids."""
    names = {"berschrift1": "heading 1", "Zitat": "Quote", "Verzeichnis1": "toc 1"}
    styles = "".join(f'<w:style w:styleId="{key}"><w:name w:val="{name}"/></w:style>' for key, name in names.items())
    body = [
        paragraph("The flood", '<w:pStyle w:val="berschrift1"/>'),
        paragraph(BODY),
        paragraph("Water finds a way.", '<w:pStyle w:val="Zitat"/>'),
        table("<w:tbl>{}</w:tbl>", "<w:tr>{}</w:tr>", "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>"),
        paragraph("Method 4", '<w:pStyle w:val="Verzeichnis1"/>'),
    ]
    notes = f"<w:footnotes {WORD}><w:footnote><w:p/></w:footnote><w:footnote>{paragraph('So they say.')}</w:footnote>"
    parts = [
        ("styles", "s.xml", f"<w:styles {WORD}>{styles}</w:styles>"),
        ("footnotes", "n.xml", f"{notes}</w:footnotes>"),
    ]
    return docx_from_xml("".join(body), parts)


def open_document():
    note = "<text:note><text:note-body><text:p>So they say.</text:p></text:note-body></text:note>"
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
    return odt_from_xml(
        f"<text:h>The flood</text:h><text:p>{BODY}{note}</text:p>"
        '<text:p text:style-name="P1">Water finds a way.</text:p>'
        + table("<table:table>{}</table:table>", "<table:table-row>{}</table:table-row>", cell)
        + "<text:table-of-content><text:index-body><text:p>Method 4</text:p></text:index-body></text:table-of-content>",
        '<style:style style:name="Quotations"/><style:style style:name="P1" style:parent-style-name="Quotations"/>',
    )


FILES = {
    "a.docx": word(),
    "a.odt": open_document(),
    "a.html": f"<h1>The flood</h1><p>{BODY}<blockquote><p>Water finds a way.</blockquote>"
    + table("<table>{}</table>", "<tr>{}", "<td>{}")
    + '<nav id="TOC">Method 4</nav><section class="footnotes"><ol><li>So they say.</section>',
    "a.md": f"# The flood\n\n{BODY}[^1]\n\n> Water finds a way.\n\n"
    + table("{}", "|{}\n", " {} |").replace("\n", "\n|-|-|-|\n", 1)
    + "\n[^1]: So they say.",
    "a.tex": rf"\section{{The flood}} {BODY}\footnote{{So they say.}} \begin{{quote}}Water finds a way.\end{{quote}}"
    + table(r"\begin{{tabular}}{{lll}}\hline {}\end{{tabular}}", r"{}\\ \hline ", "{} &").replace("&\\", "\\"),
}


def read(name):
    return parse(FILES[name] if isinstance(FILES[name], bytes) else FILES[name].encode(), name)


@pytest.mark.parametrize("name", FILES)
def test_headings_quotations_notes_and_tables_are_marked(name):
    document = read(name)
    assert f"\n\n{BODY}\n\n" in document.text
    assert marked(document, "heading", "quotation", "footnote") == ["The flood", "Water finds a way.", "So they say."]
    assert marked(document, "cell") == [cell for row in ROWS for cell in row]
    assert marked(document, "table") == ["depth\n\nflow\n\nnorth\n\n12\n\nsouth\n\n3"]
    order = [mark for mark in document.marks if mark.role in ("table", "row", "cell")]
    assert [mark.role for mark in order] == ["table", *["row", "cell", "cell", "cell"] * 3]
    for first in (1, 5, 9):
        row, *cells = order[first : first + 4]
        assert all(row.start <= cell.start <= cell.end <= row.end for cell in cells)


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.html"])
def test_a_contents_page_is_marked(name):
    assert marked(read(name), "contents") == ["Method 4"]


def test_marks_move_with_their_file():
    content = Content.of(["Cover", read("a.md"), read("a.tex")])
    assert marked(content, "heading") == ["The flood"] * 2


def test_an_indent_shows_a_quotation_unless_it_is_a_list_or_the_layout():
    indent = '<w:ind w:left="720"/>'
    body = paragraph(BODY) + paragraph("Water finds a way.", indent)
    body += paragraph("An item", f'{indent}<w:numPr><w:numId w:val="1"/></w:numPr>')
    body += paragraph("Okafor, M.", '<w:ind w:left="720" w:hanging="720"/>')
    assert marked(parse(docx_from_xml(body)), "quotation") == ["Water finds a way."]
    assert marked(parse(docx_from_xml(paragraph("Title") + paragraph(BODY, indent))), "quotation") == []


def office_fraction(top, bottom):
    top, bottom = (f"<m:r><m:t>{part}</m:t></m:r>" for part in (top, bottom))
    fraction = f"<m:oMath {MATH}><m:f><m:fPr/><m:num>{top}</m:num><m:den>{bottom}</m:den></m:f></m:oMath>"
    return docx_from_xml(f"<w:p>{run('Take  ')}{fraction}{run(' of it.')}</w:p>")


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("a.docx", office_fraction(1, 2), "1/2"),
        ("a.docx", office_fraction("a+b", 2), "(a+b)/2"),
        (
            "a.html",
            b"<p>Take <math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math> of it.",
            "1/(x^2)",
        ),
        ("a.md", b"Take $x^2$ of it.", "x^2"),
        ("a.tex", rb"Take $\frac{1}{2}$ of it.", "1/2"),
    ],
)
def test_a_formula_keeps_its_shape_and_is_marked(name, data, expected):
    document = parse(data, name)
    assert (document.text, marked(document, "formula")) == (f"Take {expected} of it.", [expected])


def test_every_word_of_a_pdf_knows_its_page():
    lines = ["The river rose in the night and took the", "old bridge with it, so that by", "morning it was gone."]
    document = parse(
        pdf_from_operators([pdf_text(lines[0], y=400), "", *(pdf_text(line, y=400) for line in lines[1:])])
    )
    content = Content.of(["Cover", document])
    pages = [content.page_at(content.text.index(word)) for word in ("Cover", "The", "the old", "old", "morning", ".")]
    assert pages == ["", "1", "1", "3", "4", "4"]


def test_a_long_pdf_is_all_on_pages():
    document = parse(documents.pdf(essay(1, 1500)))
    assert "".join(marked(document, "page")) == document.text
    assert [mark.label for mark in document.marks if mark.role == "page"] == ["1", "2", "3", "4"]


def test_a_pdfs_headings_notes_and_indented_blocks_are_marked():
    rules = f"= The flood\n{BODY}#footnote[So they say.]\n#pad(x: 36pt)[{ESSAY.split(chr(10))[2]}]\n"
    document = parse(documents.typeset(essay(1, 150), rules))
    assert marked(document, "heading", "quotation", "footnote") == ["The flood", ESSAY.split("\n")[2], "So they say."]
