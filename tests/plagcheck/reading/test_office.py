"""What is particular to docx, odt, rtf and Pages files."""

import pytest

from tests.support import documents
from tests.support.documents import WORD, docx_from_xml, odt_from_xml, run
from tests.support.reading import ESSAY, members, parse

WHITE = '<w:color w:val="FFFFFF"/>'
DARK = '<w:shd w:val="clear" w:fill="1F3864"/>'
STYLES = f"""<w:styles {WORD}>
<w:style w:styleId="Ghost"><w:rPr>{WHITE}</w:rPr></w:style>
<w:style w:styleId="Heir"><w:basedOn w:val="Ghost"/></w:style>
<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
<w:style w:styleId="Banded"><w:tblStylePr><w:tcPr>{DARK}</w:tcPr></w:tblStylePr></w:style></w:styles>"""
BOX = f"<w:txbxContent><w:p>{run('boxed')}</w:p></w:txbxContent>"


def word(body):
    return parse(docx_from_xml(body, [("styles", "styles.xml", STYLES)]))


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        (f"<w:ins>{run('new ')}</w:ins>", "one new two"),
        ("<w:del><w:r><w:delText>old </w:delText></w:r></w:del>", "one two"),
        (f"<w:moveFrom>{run('moved ')}</w:moveFrom>", "one two"),
        ("<w:r><w:instrText>PAGEREF x</w:instrText></w:r>", "one two"),
        (f"<w:sdt><w:sdtContent>{run('filled ')}</w:sdtContent></w:sdt>", "one filled two"),
        (f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click')}</w:sdtContent></w:sdt>", "one two"),
        (f"<w:ruby><w:rt>{run('とう')}</w:rt><w:rubyBase>{run('東 ')}</w:rubyBase></w:ruby>", "one 東 two"),
        ("<w:r><w:t>a</w:t><w:softHyphen/><w:t>b</w:t><w:noBreakHyphen/><w:t>c</w:t><w:tab/></w:r>", "one ab-c two"),
        (
            f"<mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent>",
            "one two\n\nboxed",
        ),
    ],
)
def test_word_reads_as_with_changes_accepted(middle, expected):
    assert word(f"<w:p>{run('one ')}{middle}{run('two')}</w:p>").text == expected


def test_a_deleted_paragraph_mark_joins_paragraphs():
    assert (
        word(f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('one ')}</w:p><w:p>{run('two')}</w:p>").text == "one two"
    )


def test_strict_word_files_are_read():
    old, new = b"schemas.openxmlformats.org/wordprocessingml/2006/main", b"purl.oclc.org/ooxml/wordprocessingml/main"
    strict = {name: content.replace(old, new) for name, content in members(documents.docx(ESSAY)).items()}
    assert parse(documents.zipped(strict)).text == ESSAY


@pytest.mark.parametrize("build", [documents.html, documents.rtf, documents.docx])
def test_a_file_merged_into_a_word_file_is_read_in_place(build):
    body = f'<w:p>{run("Before")}</w:p><w:altChunk r:id="chunk"/><w:p>{run("After")}</w:p>'
    document = parse(docx_from_xml(body, [("aFChunk", "chunk", build(ESSAY))]))
    assert (document.text, document.format) == (f"Before\n\n{ESSAY}\n\nAfter", "docx")


@pytest.mark.parametrize(
    "properties",
    [
        WHITE,
        '<w:color w:val="FDFEFC"/>',
        '<w:sz w:val="2"/>',
        '<w:sz w:val="24"/><w:w w:val="1"/>',
        '<w:w w:val="1"/>',
        "<w:vanish/>",
        '<w:rStyle w:val="Heir"/>',
        "<w:textFill><w:noFill/></w:textFill>",
        f'<w:color w:val="1F3864"/>{DARK}',
    ],
)
def test_hidden_word_text_is_left_out_and_quoted(properties):
    document = word(f"<w:p>{run('one ')}{run('stuffing ', properties)}{run('two')}</w:p>")
    assert (document.text, document.hidden_text) == ("one two", "stuffing")
    assert "“stuffing”" in document.notices[0]


@pytest.mark.parametrize(
    "body",
    [
        f"<w:p>{run('seen', WHITE + DARK)}</w:p>",
        f"<w:p><w:pPr>{DARK}</w:pPr>{run('seen', WHITE)}</w:p>",
        f"<w:tbl><w:tr><w:tc><w:tcPr>{DARK}</w:tcPr><w:p>{run('seen', WHITE)}</w:p></w:tc></w:tr></w:tbl>",
        f'<w:tbl><w:tblPr><w:tblStyle w:val="Banded"/></w:tblPr><w:tc><w:p>{run("seen", WHITE)}</w:p></w:tc></w:tbl>',
        f"<w:p><w:txbxContent><w:p>{run('seen', WHITE)}</w:p></w:txbxContent></w:p>",
        f'<w:p><wp:anchor behindDoc="1"/>{run("seen", WHITE)}</w:p>',
        "<w:p>" + run("seen", WHITE + '<w:highlight w:val="black"/>') + "</w:p>",
        "<w:p>" + run("seen", '<w:rStyle w:val="Ghost"/><w:color w:val="auto"/>') + "</w:p>",
        "<w:p>" + run("seen", '<w:rStyle w:val="Loop"/><w:vanish w:val="0"/>') + "</w:p>",
    ],
)
def test_what_a_reader_can_see_is_not_hidden(body):
    document = word(body)
    assert (document.text, document.notices) == ("seen", ())


def test_hidden_letters_neither_join_nor_split_words():
    tiny = '<w:sz w:val="2"/>'
    runs = [run("the"), run("x", WHITE), run("riv"), run("q", tiny), run("er ro"), run(" ", tiny), run("se")]
    assert word(f"<w:p>{''.join(runs)}</w:p>").text == "the river rose"


def test_a_word_file_tells_who_made_it():
    figures = [documents.figure(1), documents.figure(2), b"a bullet"]
    facts = parse(documents.docx(ESSAY, "Mira", "Jon", ["00a1b2c3", "00000000", "00000003"], figures)).facts
    assert (facts.author, facts.last_editor, facts.editing_sessions) == ("Mira", "Jon", ("00A1B2C3",))
    assert len(facts.images) == 2


def test_sessions_that_wrote_no_text_are_not_evidence():
    assert word(f'<w:p>{run("one")}</w:p><w:p w:rsidR="00A1B2C3"/>').facts.editing_sessions == ()


def test_opendocument_spaces_and_hidden_text():
    styles = '<style:style style:name="T"><style:text-properties fo:color="#ffffff"/></style:style>'
    body = '<text:p>one<text:s/>two<text:tab/><text:span text:style-name="T">stuffing</text:span>three</text:p>'
    document = parse(odt_from_xml(body, styles))
    assert (document.text, document.hidden_text) == ("one two three", "stuffing")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (rb"\ansicpg1251 \'cc\'ee\'f1\'f2", "Мост"),
        (rb"\ansicpg1251 " + "Мост".encode("cp1251"), "Мост"),
        (rb" a\u-10179?\u-8704? b\u-10179?", "a😀 b\ufffd"),
        (rb"\trowd one\cell two\cell\row", "one\n\ntwo"),
        (rb' {\field{\*\fldinst{HYPERLINK "http://example.edu"}}{\fldrslt{words}}} more', "words more"),
        (rb" one {\b\v stuffing }two", "one two"),
        (rb" one{\shp{\*\shpinst{\shptxt boxed}}{\shprslt boxed}} two", "one two\n\nboxed"),
    ],
)
def test_rich_text(source, expected):
    assert parse(rb"{\rtf1" + source + b"}").text == expected


def test_pages_leaves_out_tracked_deletions():
    assert parse(documents.pages("😀 one old two", deleted=(7, 11))).text == "😀 one two"


def test_a_zipped_pages_bundle_is_read():
    bundle = {"Essay.pages/Index.zip": documents.pages(ESSAY), "Essay.pages/Metadata/Properties.plist": ""}
    assert parse(documents.zipped(bundle)).text == ESSAY


def test_old_pages_files_are_read_without_their_template_text():
    xml = "<document><section-prototypes><p>Lorem</p></section-prototypes><p>one<tab/><b>two</b> 3</p></document>"
    assert parse(documents.zipped({"index.xml": xml, "buildVersionHistory.plist": ""})).text == "one two 3"


@pytest.mark.parametrize("off", ["0", "false"])
def test_a_content_control_that_no_longer_shows_its_placeholder_is_read(off):
    control = f'<w:sdtPr><w:showingPlcHdr w:val="{off}"/></w:sdtPr><w:sdtContent>{run("My answer")}</w:sdtContent>'
    assert word(f"<w:p><w:sdt>{control}</w:sdt></w:p>").text == "My answer"


@pytest.mark.parametrize(("text", "encoding"), [("L’été à Łódź, 河 🌊", "utf-8"), ("L’été à Paris", "cp1252")])
def test_bare_bytes_in_rtf_are_read_in_their_encoding(text, encoding):
    assert parse(rf"{{\rtf1\ansi\ansicpg1252\uc0 {text}}}".encode(encoding)).text == text
