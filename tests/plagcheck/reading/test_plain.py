import pytest

from plagcheck.reading.html import html_text
from tests.support.reading import ESSAY, parse

FRENCH = "La rivière a débordé pendant la nuit et emporté le vieux pont, près de l’église où l’été commençait déjà."
RUSSIAN = (
    "Ночью река вышла из берегов и унесла старый мост, поэтому утром жители города могли только кричать друг другу."
)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((FRENCH, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
        *((RUSSIAN, encoding) for encoding in ("cp1251", "koi8-r", "cp866")),
    ],
)
def test_any_encoding(text, encoding):
    assert parse(text.encode(encoding)).text == text


def test_no_break_spaces_and_terminal_colours_change_nothing():
    assert parse(("\x1b[32m" + ESSAY.replace(" ", "\xa0") + "\x1b[0m").encode()).text == ESSAY


def test_an_accent_late_in_a_long_file():
    assert parse((ESSAY * 500 + FRENCH).encode()).text.endswith(FRENCH)


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_line_end(line_end):
    assert parse(ESSAY.replace("\n", line_end).encode()).text == ESSAY


@pytest.mark.parametrize(
    "text",
    [
        'def page():\n    return "<html><p>Hello</p></html>"',
        "A PDF file starts with %PDF-1.7 and ends with a table.",
        "BMW and PK are both abbreviations.",
        "# Notes\n\nUse <br> to break a line.\n\nThat is all.",
    ],
)
def test_text_about_formats_stays_text(text):
    assert parse(text.encode()).text == text


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>The <b>riv</b>er\nrose.</p><p>It&nbsp;fell &amp; dried.</p>", "The river rose.\n\nIt fell & dried."),
        ("one<br>two", "one\ntwo"),
        (
            "<div>one<script>alert(1)</script><!-- no --><ul><li>two<li>three</ul>four</div>",
            "one\n\ntwo\n\nthree\n\nfour",
        ),
        ('<p>one<span style="color: #FFF">x</span>two<span hidden>y</span></p>', "one two"),
        ('<p style="color: white">pasted from a dark page</p>', "pasted from a dark page"),
        ("<b>" * 5000 + "deep", "deep"),
    ],
    ids=range(6),
)
def test_web_pages_and_typed_answers(markup, expected):
    assert parse(markup.encode()).text == html_text(markup) == expected


def test_a_web_archive():
    archive = (
        b'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\nContent-Type: text/html\r\n'
        b"Content-Transfer-Encoding: quoted-printable\r\n\r\n<p>The riv=\r\ner rose.</p>\r\n--b--\r\n"
    )
    assert parse(archive).text == "The river rose."
