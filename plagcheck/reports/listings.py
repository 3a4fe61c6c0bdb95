"""Code as numbered lines with its syntax marked, for a page or a PDF to draw."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from plagcheck.arrays import Array, changes, ranges
from plagcheck.code.lexing import islands
from plagcheck.code.tokens import COMMENT, KEYWORD, NUMBER, STRING, tokenize
from plagcheck.reports.segments import Segment, between
from plagcheck.sections import CODE, Content, Section, line_at

WIDEST_INDENT = 40  # characters kept blank before an extract that starts within a line
_SYNTAX = {KEYWORD: "keyword", NUMBER: "literal", STRING: "string", COMMENT: "comment"}


class Line(NamedTuple):
    number: int
    runs: list[tuple[Segment, str]]  # each with its syntax, such as "keyword", or ""


@dataclass(frozen=True)
class Listing:
    """A file of code, or a part of one."""

    section: Section
    lines: list[Line]


def with_listings(
    text: str, sections: Sequence[Section], parts: Sequence[Segment]
) -> Iterator[Listing | list[Segment]]:
    """These segments of a text, in order: a listing for what is code, and the segments themselves for the rest."""
    if not parts:
        return
    done, last = parts[0].start, parts[-1].start + len(parts[-1].text)
    for section in sections:
        if section.kind == CODE and section.start < last and section.end > done:
            if text[done : section.start].strip():
                yield between(parts, done, section.start)
            start, done = max(done, section.start), min(last, section.end)
            yield Listing(section, _lines(text, section, between(parts, start, done)))
    if text[done:last].strip():
        yield between(parts, done, last)


def _lines(text: str, section: Section, parts: list[Segment]) -> list[Line]:
    if not parts:
        return []
    roles = _roles("".join(part.text for part in parts), section.language)
    lines = [Line(line_at(text, section, parts[0].start), [])]
    if indent := parts[0].start - max(section.start, text.rfind("\n", 0, parts[0].start) + 1):
        before = re.sub(r"\S", " ", text[parts[0].start - min(indent, WIDEST_INDENT) : parts[0].start])
        lines[0].runs.append((Segment(parts[0].start, before), ""))
    for part in parts:
        at, opens = part.start - parts[0].start, part.opens
        for index, piece in enumerate(part.text.split("\n")):
            if index:
                lines.append(Line(lines[-1].number + 1, []))
            own = roles[at : at + len(piece)]
            edges = [*np.flatnonzero(changes(own)).tolist(), len(piece)]
            for start, end in pairwise(edges):
                run = replace(part, start=parts[0].start + at + start, text=piece[start:end], opens=opens)
                lines[-1].runs.append((run, _SYNTAX.get(own[start], "")))
                opens = ()
            at += len(piece) + 1
    return lines


def _roles(source: str, language: str) -> Array:
    """For each character, its token's role if that has a colour, or else 0."""
    tokens = tokenize([Content(source, (Section(0, len(source), CODE, language=language),))])
    tokens = tokens[np.isin(tokens.roles, (KEYWORD, NUMBER))]
    roles = np.zeros(len(source), np.uint8)
    roles[ranges(tokens.starts, tokens.ends - tokens.starts)] = np.repeat(tokens.roles, tokens.ends - tokens.starts)
    for start, end, comment in islands(source, language):
        roles[start:end] = COMMENT if comment else STRING
    return roles
