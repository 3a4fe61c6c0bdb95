"""Code in the shape that `code.typ` draws."""

import re
from itertools import groupby
from typing import Any

from plagcheck.reports.listings import Listing
from plagcheck.reports.segments import Segment, aside_label

_UNBROKEN = re.compile(r"\S{30}")


def listing(code: Listing, withheld: bool) -> dict[str, Any]:
    """If `withheld`, what differs is left out: it is the other student's own, and may say who that is."""
    lines, aside = [], None
    for number, pieces in code.lines:
        runs = []
        # A line with too few spaces to wrap at may also break between its runs.
        joint = "\N{ZERO WIDTH SPACE}" if _UNBROKEN.search("".join(piece.text for piece, _ in pieces)) else ""
        for (differs, comment, *_), alike in groupby(pieces, key=_look):
            first, *rest = (piece for piece, _ in alike)
            text = "".join(piece.text for piece in (first, *rest))
            run = {
                "text": ("[…]" if withheld and differs and text.strip() else text.replace("\t", " " * 4)) + joint,
                "kind": first.passage and first.passage.kind,
                "opens": [{"number": m.number, "kind": m.kind} for piece in (first, *rest) for m in piece.opens],
                "label": aside_label(first.aside) if first.aside and first.aside != aside else None,
                "aside": bool(first.aside),
                "term": first.term,
                "differs": differs,
                "comment": comment and not (withheld and differs),
            }
            aside = first.aside
            runs.append({key: value for key, value in run.items() if value})
        lines.append((number, runs))
    return {"file": code.section.name, "lines": lines}


def _look(run: tuple[Segment, str]) -> tuple[object, ...]:
    piece, syntax = run
    return piece.differs, syntax == "comment", piece.passage, piece.term, piece.aside
