"""Find quotations, in any common style."""

import re
from collections.abc import Iterator

# A quotation stays within its paragraph, so that a forgotten mark costs little. It does go on past a blank line in the
# middle of a sentence, as double spacing leaves.
_BREAK = r"\n(?!\s*\n)|(?<![.!?:\s])[ \r]*\n\s*\n"
_PAIRS = {
    "„": '“”"',
    "«": "»",
    "»": "«»",
    "‹": "›",
    "›": "‹›",
    "‚": "‘’",
    "「": "」",
    "『": "』",
    "《": "》",
    "〝": "〞〟",
}
_STYLES = [
    *(rf"{opening}(?:[^{closing}\n]++|{_BREAK})++[{closing}]" for opening, closing in _PAIRS.items()),
    rf"<<(?:[^<>\n]++|{_BREAK})++>>",
    # Curly marks may nest, and each further paragraph opens again.
    rf"“(?:[^“”\"\n]++|“[^“”\n]++”(?=[^“”\n]++”)|\n\s*\n“|{_BREAK})++[”\"“]",
    # A mark that looks the same at both ends opens or closes by which word it clings to.
    rf"(?:(?<![^\s(\[:,—–-])[\"”＂]|[\"”＂](?=\w))(?:[^\"“”＂\n]++|\n\s*\n\"(?=\w)|{_BREAK})++(?!(?<=\s).\w)[\"“”＂]",
    # An apostrophe within a word does not close single marks, nor does a plural's if another mark does.
    rf"['‘’`]{{1,2}}(?=[\w….\[])(?:[^'‘’\n]++|(?<=\w)['’](?=\w)|(?<=s)['’](?= \w)|{_BREAK})+(?<!\s)['’]{{1,2}}(?!\w)",
    # Style guides set a long quotation apart with no marks: after a colon, and with its citation at the end.
    r":[ \r]*\n\s*+(?:[^\n(]++|\n(?!\s*\n)|\((?![^()\n]*\)\.?[ \r]*$))++\((?=[^()\n]*\d)[^()\n]{1,60}\)(?=\.?[ \r]*$)",
    r"^>[^\n]*+(?:\n>[^\n]*+)*+",
    r"\\begin\{(quote|quotation)\}(?s:.*?)\\end\{\1\}",
]
_QUOTATION = re.compile("|".join(_STYLES), re.MULTILINE)
LONGEST = 5000  # characters; bounds the search for a closing mark


def find_quotations(text: str, marks: list[int]) -> Iterator[tuple[int, int]]:
    """`marks` are the offsets at which a quotation may open."""
    end = 0
    for mark in marks:
        if mark >= end and (match := _QUOTATION.match(text, mark, mark + LONGEST)):
            end = match.end()
            yield mark, end
