"""What is compared: a text, and the sections that it is made of."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Protocol, Self

PROSE, CODE = "prose", "code"
ANSWER = "answer"  # a choice, a number or a short phrase; an answer that was written out is prose
BETWEEN = "\n\n"  # what parts two sections in the text


@dataclass(frozen=True)
class Section:
    """A file, or an answer to a question. Offsets count characters of the whole text, and the end is exclusive."""

    start: int
    end: int
    kind: str = PROSE  # decides how it is cut into tokens, and what is set aside
    name: str = ""  # of the file, or the question's text
    question: int = 0  # from 1; an answer never matches an answer to another question
    language: str = ""  # of code, such as "python"
    key: str = ""  # the right answer, where the export has it
    right: bool | None = None  # whether it earned full points, where the export says
    first_line: int = 1  # of code: its number in the file, whose blank lines at the top are not kept


class Answer(NamedTuple):
    """An answer that has no place in a text yet. The fields are as in `Section`."""

    name: str
    text: str
    question: int = 0  # by default, its place among the answers
    kind: str = PROSE
    key: str = ""
    right: bool | None = None


class Role(StrEnum):
    HEADING = "heading"
    QUOTATION = "quotation"  # by its style or its indent
    FOOTNOTE = "footnote"  # or endnote
    CONTENTS = "contents"
    TABLE = "table"
    ROW = "row"
    CELL = "cell"  # an empty one has no length
    FORMULA = "formula"
    PAGE = "page"  # its label is its place in the file, from 1; its footnotes come later, under a mark of their own
    PICTURE = "picture"  # it has no length, and its label is from `reading.previews`
    STARTED = "started"  # of a test; it has no length, and its label is the time as the export writes it
    FINISHED = "finished"


class Mark(NamedTuple):
    """What a file says of a stretch of its text. Marks are in order of their starts, and a row is before its cells."""

    role: str
    start: int
    end: int
    label: str = ""


class Sectioned(Protocol):
    """A `Content`, or a document that was read."""

    @property
    def text(self) -> str: ...
    @property
    def sections(self) -> Sequence[Section]: ...
    @property
    def marks(self) -> Sequence[Mark]: ...


Given = str | Sectioned | Sequence[str | Sectioned]


@dataclass(frozen=True)
class Content:
    """All that one submission, source or template holds. The sections are in order, and never overlap."""

    text: str = ""
    sections: tuple[Section, ...] = ()
    marks: tuple[Mark, ...] = ()

    @classmethod
    def of(cls, given: Given) -> Self:
        """From a string, which is prose, or a document, or several of those end to end."""
        if isinstance(given, cls):
            return given
        if isinstance(given, str):
            return cls(given, (Section(0, len(given)),) if given else ())
        parts = given if isinstance(given, Sequence) else [given]
        texts: list[str] = []
        sections: list[Section] = []
        marks: list[Mark] = []
        offset = 0
        for part in parts:
            text, own = (part, ()) if isinstance(part, str) else (part.text, part.sections)
            if text:
                texts.append(text)
                sections += (_moved(section, offset) for section in own or [Section(0, len(text))])
                if not isinstance(part, str):
                    marks += (mark._replace(start=mark.start + offset, end=mark.end + offset) for mark in part.marks)
                offset += len(text) + len(BETWEEN)
        return cls(BETWEEN.join(texts), tuple(sections), tuple(marks))

    @classmethod
    def of_answers(cls, answers: Iterable[Answer | tuple[str, str]]) -> Self:
        """From each question's text and its answer, in order. A question that was left blank has no section."""
        texts, sections, start = [], [], 0
        for place, given in enumerate(answers, 1):
            name, text, question, kind, key, right = given if isinstance(given, Answer) else Answer(*given)
            if text:
                texts.append(text)
                sections.append(Section(start, start + len(text), kind, name, question or place, "", key, right))
                start += len(text) + len(BETWEEN)
        return cls(BETWEEN.join(texts), tuple(sections))

    def text_of(self, kind: str) -> str:
        """The text with every other kind's sections blanked, so that offsets stay as they are."""
        pieces, done = [], 0
        for section in self.sections:
            if section.kind != kind:
                pieces += [self.text[done : section.start], " " * (section.end - section.start)]
                done = section.end
        return "".join([*pieces, self.text[done:]]) if pieces else self.text

    def page_at(self, offset: int) -> str:
        """The number of the page that a character is on, or "" when its file has no pages."""
        return next((m.label for m in self.marks if m.role == Role.PAGE and m.start <= offset < m.end), "")

    def section_at(self, offset: int) -> Section:
        return self.sections[max(0, bisect_right(self.sections, offset, key=lambda section: section.start) - 1)]

    def questions_at(self, offsets: Iterable[int]) -> list[int]:
        """The question that is being answered at each offset, or 0."""
        starts = [section.start for section in self.sections]
        return [self.sections[bisect_right(starts, offset) - 1].question if starts else 0 for offset in offsets]


def line_at(text: str, section: Section, offset: int) -> int:
    return section.first_line + text.count("\n", section.start, offset)


def _moved(section: Section, by: int) -> Section:
    return replace(section, start=section.start + by, end=section.end + by) if by else section
