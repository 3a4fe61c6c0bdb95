"""Markdown and TeX are read as the documents that they make."""

import base64

import pytest

from tests.support import documents
from tests.support.reading import ESSAY, marked, parse, refusal

PICTURE = "data:image/png;base64," + base64.b64encode(documents.figure()).decode()
PREAMBLE = r"""% A template for essays
\documentclass[12pt]{article}
\usepackage[margin=1in]{geometry}
\title{The \emph{flood}} % then \begin{document}
\newcommand{\note}[1]{\textit{Note: #1}}
\newenvironment{answer}{\begin{center}}{\end{center}}
"""


@pytest.mark.parametrize(
    "markup",
    [
        f"![figure]({PICTURE})",
        f"![][one]\n\n[one]: <{PICTURE}>",
        f"    {PICTURE}",
        '<img width="600" alt="Screenshot" src="https://example.org/assets/1234">',
        "<!-- Write your answer here -->",
        "---\ntitle: Essay\noutput: html_document\n---",
    ],
)
def test_markdowns_markup_is_not_wording(markup):
    document = parse(f"{markup}\n\n{ESSAY}".encode(), "Essay.MD")
    assert (document.text, document.format) == (ESSAY, "markdown")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("A **bold** [link](https://example.org) &amp; `code`\nwrapped", "A bold link & code wrapped"),
        ("Use the <title> tag.\n\nThen go on.", "Use the <title> tag.\n\nThen go on."),
        ("One\n\n---\nAnswer: two\n---\n\nThree", "One\n\nAnswer: two\n\nThree"),
        ("Still ~~there~~", "Still ~~there~~"),
        ("# One\r\rTwo\r", "One\n\nTwo"),
        ("It costs $5 or $6.", "It costs $5 or $6."),
    ],
)
def test_markdown_loses_none_of_the_writers_words(source, expected):
    assert parse(source.encode(), "a.md").text == expected


@pytest.mark.parametrize("opening", ["- ", "> 1. ", "<div><b>"])
def test_text_that_is_nested_thousands_deep_is_read(opening):
    assert parse(f"{opening * 5000}The river rose.".encode(), "a.md").text.endswith("The river rose.")


def test_a_page_that_is_nested_thousands_deep_keeps_its_words_apart():
    assert parse(("<div>river" * 5000).encode()).text.split() == ["river"] * 5000


def test_a_tex_file_of_nothing_but_open_groups_is_damaged():
    assert refusal(b"{" * 5000, name="a.tex").status == "damaged"


def test_plain_text_is_not_taken_for_markdown():
    assert parse(b"# 1 *a* <b", "a.txt").text == "# 1 *a* <b"


@pytest.mark.parametrize("name", ["main.tex", "essay.txt"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_tex_preamble_is_not_wording(name, line_end):
    source = f"{PREAMBLE}\\begin{{document}}\n\\maketitle\n{ESSAY}\n\\end{{document}}\nScraps"
    assert parse(source.replace("\n", line_end).encode(), name).text == f"The flood\n\n{ESSAY}"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"L'\'et\'e, gar\c{c}on, na\"{\i}ve, Stra\ss e", "L'été, garçon, naïve, Straße"),
        ("50\\% rose % not this\nand fell~fast", "50% rose and fell fast"),
        (r"``Yes,'' she said \cite[p.~3]{okafor2019}\label{a}", "“Yes,” she said"),
        (r"\textbf{a \emph{b}} \textcolor{red}{c} \mine{d}{e}", "a b c d e"),
        (r"\href{https://example.org/a%20b}{here} or \url{example.org/a%20b} too", "here or example.org/a%20b too"),
        (r"\begin{itemize}[nosep]\item one \item[b)] two\end{itemize}", "one\n\nb) two"),
        (r"\begin{figure}[h]\includegraphics[width=3cm]{a.png}\caption{A bridge}\end{figure}", "A bridge"),
        (
            "\\begin{lstlisting}[language=C]\nx = $a % {b;\n\\end{lstlisting}\nafter \\verb|%$| it",
            "x = $a % {b;\nafter %$ it",
        ),
        (r"a} {b \end{x} c \textbf", "a b c"),
    ],
)
def test_tex_reads_as_it_is_typeset(source, expected):
    assert parse(source.encode(), "a.tex").text == expected


def test_a_dollar_sign_left_open_does_not_make_the_essay_a_formula():
    document = parse(f"It cost $5.\n\n{ESSAY}".encode(), "a.tex")
    assert (ESSAY in document.text, marked(document, "formula")) == (True, [])


def test_a_windows_text_of_many_labelled_lines_is_read():
    assert parse(b"Answer: yes, it is\r\n" * 100).text.count("Answer") == 100
