"""Find quotations, in any common style of marks."""

import re
from collections.abc import Iterator

# A quotation stays within its paragraph, so one forgotten mark costs little.
_BODY = r"(?:[^{0}\n]++|\n(?!\s*\n))++"
_PLAIN = '"”＂'
_STYLES = [
    # opening marks, closing marks
    ("„", '“”"'),
    ("«", "»"),
    ("»", "«»"),
    ("‹", "›"),
    ("›", "‹›"),
    ("‚", "‘’"),
    ("「", "」"),
    ("『", "』"),
    ("《", "》"),
    ("“", '”"“'),
]
_QUOTATION = re.compile(
    "|".join(
        [
            *(f"{opening}{_BODY.format(closing)}[{closing}]" for opening, closing in _STYLES),
            # A mark that looks the same at both ends opens unless it clings to the word before it alone.
            rf"(?:(?<![^\s(\[:,—–-])[{_PLAIN}]|[{_PLAIN}](?=\w)){_BODY.format(_PLAIN + '“')}[{_PLAIN}“]",
            # An apostrophe within a word does not close single marks.
            r"['‘’`]{1,2}(?=\w)(?:[^'’\n]++|(?<=\w)['’](?=\w)|\n(?!\s*\n))++(?<!\s)['’]{1,2}(?!\w)",
        ]
    )
)
LONGEST = 5000  # characters; bounds the search for a closing mark


def find_quotations(text: str, marks: list[int]) -> Iterator[tuple[int, int]]:
    """`marks` are the offsets at which a quotation may open."""
    end = 0
    for mark in marks:
        if mark >= end and (match := _QUOTATION.match(text, mark, mark + LONGEST)):
            end = match.end()
            yield mark, end
