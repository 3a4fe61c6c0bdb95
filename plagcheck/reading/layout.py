"""From lines placed on pages, by a PDF or by OCR, back to the paragraphs that were typed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median, multimode

from plagcheck.reading.draft import INDENT, Draft, contents_entry
from plagcheck.reading.hyphens import join_lines
from plagcheck.reading.line_numbers import without_line_numbers
from plagcheck.reading.lines import Line, Page
from plagcheck.sections import BETWEEN, Mark, Role

# Headers and footers lie within this share of the page's height from its edge.
MARGIN = 0.18
# Body text stays out of this share, even with narrow margins.
RIM = 0.075
# A gap this many times the usual one between lines starts a paragraph.
PARAGRAPH_GAP = 1.2
# Type below this share of the body's size, at the foot of a page, may be a footnote.
NOTE_SIZE = 0.93
# A line or two in type this many times the body's size is a heading.
HEADING_SIZE = 1.15

_BARE_NUMBER = re.compile(r"[-–—(\[ ]*(?:\d{1,3}(?: ?/ ?\d{1,3})?|[ivx]{1,5})[-–—)\] ]*")
_NOTE_MARK = re.compile(r"(\d{1,3}|[*†‡])(?![\d.)])\s*")
_SENTENCE_END = re.compile(r"[.!?:。！？؟।][\"'”’»)\]]*$")
_ITEM = re.compile(r"\d{1,2}[.)] [A-Z]")
_BULLET = re.compile("[•◦▪●■\uf0a7\uf0b7] ?")


@dataclass(frozen=True)
class Paragraph:
    text: str
    lines: Sequence[Line]
    role: str = ""


def add(pages: Sequence[Page], draft: Draft) -> None:
    """Add the paragraphs, with what each is and which page each part of it is on."""
    turns: list[tuple[int, int]] = []  # the offset from which the text is on a page, and that page
    for paragraph in paragraphs(pages):
        count = len(draft.paragraphs)
        with draft.marking(paragraph.role, INDENT * (paragraph.role == Role.QUOTATION)):
            draft.add(paragraph.text.splitlines() if paragraph.lines[0].typed else [paragraph.text])
        if len(draft.paragraphs) > count:
            added = BETWEEN.join(draft.paragraphs[count:])
            turns += ((draft.length - len(added) + at, page) for at, page in _page_turns(paragraph.lines, added))
    turns = [next(same) for _, same in groupby(turns, key=lambda turn: turn[1])]
    for (start, page), (end, _) in pairwise([*turns, (draft.length, 0)]):
        if page and start < end:
            draft.marks.append(Mark(Role.PAGE, start, end, str(page)))


def _page_turns(lines: Sequence[Line], text: str) -> Iterator[tuple[int, int]]:
    """Joining lines changes only spaces and signs, so a line is found in its paragraph by counting letters."""
    yield 0, lines[0].page
    if lines[0].page != lines[-1].page:
        letters, passed = [at for at, character in enumerate(text) if character.isalnum()], 0
        for before, line in pairwise(lines):
            passed += sum(map(str.isalnum, before.text))
            if line.page != before.page and passed < len(letters):
                yield letters[passed], line.page


def paragraphs(pages: Sequence[Page]) -> list[Paragraph]:
    """Without running headers and page numbers, and with footnotes last, so that a passage runs on over the page."""
    pages = [Page(_whole_lines(without_line_numbers(page.lines)), page.height) for page in pages]
    body_size = _usual_size([line for page in pages for line in page.lines if not line.typed])
    body: list[Line] = []
    notes: list[Line] = []
    for lines in _without_running_lines(pages):
        text, footnotes = _split_footnotes(lines, body_size)
        body += text
        notes += footnotes
    margin = min(multimode(round(line.left / line.size) * line.size for line in body), default=0)
    groups = [(lines, _role(lines, body_size, margin)) for lines in _group(body)]
    groups += [(lines, Role.FOOTNOTE) for lines in _group(notes)]
    texts = join_lines([[_without_bullet(line.text) for line in lines] for lines, _ in groups])
    return [
        Paragraph(lines[0].text if lines[0].typed else text, lines, role)
        for text, (lines, role) in zip(texts, groups, strict=True)
    ]


def _without_bullet(text: str) -> str:
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _role(lines: Sequence[Line], body_size: float, margin: float) -> str:
    first = lines[0]
    if first.typed or _BULLET.match(first.text):
        return ""
    if len(lines) <= 2 and first.size >= HEADING_SIZE * body_size:
        return Role.HEADING
    is_block = len(lines) > 1 and all(abs(line.left - first.left) < first.size / 4 for line in lines)
    return Role.QUOTATION if is_block and 2 * first.size < first.left - margin < 7 * first.size else ""


def _whole_lines(pieces: Sequence[Line]) -> list[Line]:
    """PDFium breaks a line where its baseline shifts, as at a superscript."""
    lines: list[Line] = []
    for piece in pieces:
        last = lines[-1] if lines else piece
        main = max(last, piece, key=lambda line: line.size)
        touches = abs(piece.y - last.y) < 0.6 * main.size and abs(piece.left - last.right) < 1.5 * main.size
        if lines and touches and not (last.typed or piece.typed):
            space = " " * (piece.size >= NOTE_SIZE * last.size)
            lines[-1] = replace(main, text=last.text + space + piece.text, left=last.left, right=piece.right)
        else:
            lines.append(piece)
    return lines


def _usual_size(lines: Sequence[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[float(f"{line.size:.3g}")] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _without_running_lines(pages: Sequence[Page]) -> Iterator[list[Line]]:
    margins = [_margin_lines(page) for page in pages]

    def is_running(line: Line, number: int) -> bool:
        nearby = margins[max(0, number - 4) : number + 5]
        count = sum(any(_is_twin(line, other) for other in lines) for lines in nearby)
        repeated = count >= max(2, len(nearby) // 3)  # left and right pages may have a header each
        words = line.text.split()  # "Okafor 2" or "Page 2 of 3" needs no twin: first pages often have no header
        numbered = str(number + 1) in words and len(words) <= min(4, 2 * len(pages)) and _on_rim(line, pages[number])
        return line.furniture or repeated or numbered or bool(_BARE_NUMBER.fullmatch(line.text))

    for number, page in enumerate(pages):
        running = {line for line in margins[number] if is_running(line, number)}
        # Atop the first page a repeated line may be the title, and it interrupts nothing.
        title = [line for line in page.lines if not number and line in running and _may_be_title(line, page)]
        yield title + [line for line in page.lines if line not in running] or list(page.lines)


def _on_rim(line: Line, page: Page) -> bool:
    return min(line.y, page.height - line.y) < RIM * page.height


def _may_be_title(line: Line, page: Page) -> bool:
    return line.y < page.height / 2 and not (line.furniture or _on_rim(line, page) or line.text.isdecimal())


def _is_twin(a: Line, b: Line) -> bool:
    """In the same place, and the same but for numbers."""
    return abs(a.y - b.y) < a.size and re.sub(r"[\d ]", "", a.text) == re.sub(r"[\d ]", "", b.text)


def _margin_lines(page: Page) -> list[Line]:
    """The few lines near the top or bottom edge that stand clear of the body, or are marked as not being content."""
    found: list[Line] = []
    by_height = sorted((line for line in page.lines if not line.typed), key=lambda line: line.y)
    steps = [b.y - a.y for a, b in pairwise(by_height) if b.y - a.y > a.size / 2]
    usual = min(PARAGRAPH_GAP * median(steps), RIM * page.height / 2) if len(steps) > 4 else 0
    for edge, lines in ((0.0, by_height), (page.height, by_height[::-1])):
        near = [line for line in lines[:4] if abs(line.y - edge) < MARGIN * page.height]
        gaps = [abs(b.y - a.y) > max(1.5 * a.size, usual) for a, b in pairwise(lines[: len(near) + 1])] + [True]
        clear = max((index + 1 for index in range(len(near)) if gaps[index]), default=0)
        found += near[:clear] + [
            line for line in near[clear:] if line.furniture or line.text.isdecimal() or _on_rim(line, page)
        ]
    return found


def _split_footnotes(lines: list[Line], body_size: float) -> tuple[list[Line], list[Line]]:
    foot = max((line.y for line in lines if line.typed or line.size >= NOTE_SIZE * body_size), default=None)
    notes = [] if foot is None else [line for line in lines if line.y > foot + line.size]
    if not any(_NOTE_MARK.match(line.text) for line in notes):
        return lines, []
    below = set(notes)
    body = [line for line in lines if line not in below]
    for index, note in enumerate(notes):
        if (mark := _NOTE_MARK.match(note.text)) and _remove_call(body, mark[1]):
            notes[index] = replace(note, text=note.text[mark.end() :])
    return body, [note for note in notes if note.text]


def _remove_call(body: list[Line], mark: str) -> bool:
    """Take a footnote's number off the word that it follows."""
    call = re.compile(rf"([^\W\d][.,;:!?\"'”’)]{{0,3}}|\)[.,;]?){re.escape(mark)}(?!\w)")
    for index, line in enumerate(body):
        if call.search(line.text):
            body[index] = replace(line, text=call.sub(r"\1", line.text, count=1))
            return True
    return False


def _group(lines: Sequence[Line]) -> Iterator[list[Line]]:
    steps = Counter(round((b.y - a.y) / a.size, 1) for a, b in pairwise(lines) if 0.8 < (b.y - a.y) / a.size < 3.5)
    # The smallest step that is common: where most paragraphs have one line, the commonest is between paragraphs.
    spacing = min((step for step, count in steps.items() if 4 * count >= max(steps.values())), default=1.2)
    paragraph: list[Line] = []
    for index, line in enumerate(lines):
        if paragraph and _starts_paragraph(lines[index - 1], line, lines[max(0, index - 6) : index + 5], spacing):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield paragraph


def _starts_paragraph(before: Line, line: Line, nearby: Sequence[Line], spacing: float) -> bool:
    if before.typed or line.typed or contents_entry(before.text) or contents_entry(line.text):
        return True
    step = (line.y - before.y) / max(line.size, before.size)
    if abs(step) < 0.6:  # side by side, as in a table
        return False
    if _BULLET.match(line.text) or _ITEM.match(line.text):
        return True
    finished = bool(_SENTENCE_END.search(before.text))
    if not finished and line.text[0].islower():
        return False
    if step > PARAGRAPH_GAP * spacing or not 0.75 < line.size / before.size < 1.33:
        return True
    column = [other for other in nearby if other.left < before.right and other.right > before.left] or [before]
    room = max(other.right - other.left for other in column) - (before.right - before.left)
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    indented = step > 0 and line.size < line.left - before.left < 6 * line.size
    indent_before = before.left - min(other.left for other in column)
    return room - min(indent_before, 4 * line.size) > 1.3 * first_word + line.size or (finished and indented)
