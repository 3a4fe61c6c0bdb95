"""Find what was handed out although nobody uploaded it, when too few have it for that alone to tell."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from plagcheck.arrays import Array, stretches
from plagcheck.kinds import Words
from plagcheck.matching.phrases import LENGTH
from plagcheck.sections import Content
from plagcheck.text import forms

SHORTEST = 10  # phrases in a row that others have too
MOSTLY = 0.5  # of a paragraph's phrases must be shared
EXACTLY = 0.75  # the same, for a paragraph that has no telling shape
# A paragraph of any shape is a form when this many begin or end with it, and this share of the class.
MANY, MANY_SHARE = 5, 1 / 3
EDGE = 100  # characters, such as a name and a date, that may stand between it and the end of the file
MOST = 0.5  # of a text can be forms; whoever shares more than that with others has more to explain


class _Paragraph(NamedTuple):
    text: int
    first: int  # word
    after: int
    shaped: bool  # like a form; otherwise it only stands where one would


def handed_out(
    words: Words, contents: Sequence[Content], writers: int, used_by: Array, counted: Array, sourced: Array | None
) -> list[slice]:
    """Stretches of words in the class's `contents`. `used_by` has how many texts have the phrase at each word.

    `writers` says how many of those have prose.
    Only words that are still `counted` are looked at. Those that are `sourced` need the shape of a form to be one.
    """
    first, after = stretches((used_by > 1) & counted)
    long = (after - first >= SHORTEST) & (first < words.bounds[len(contents)])
    many = max(MANY, MANY_SHARE * writers)
    candidates: set[_Paragraph] = set()
    first, after = first[long], after[long]
    columns = first, after, words.owners[first], words.starts[first], words.ends[after + LENGTH - 2]
    for start, end, text, begins, ends in zip(*(column.tolist() for column in columns), strict=True):
        if not forms.fills_a_line(words.texts[text], begins, ends):
            continue
        from_a_source = sourced is not None and sourced[start:end].mean() > MOSTLY
        content = contents[text]
        candidates.update(_forms(words, content, start, end + LENGTH - 2, used_by, np.inf if from_a_source else many))

    def commonest_phrase(each: _Paragraph) -> bytes:
        at = each.first + int(used_by[each.first : each.after].argmax())
        return words.terms[at : at + LENGTH].tobytes()

    at_edges = Counter(commonest_phrase(each) for each in candidates if not each.shaped)
    found = [each for each in candidates if each.shaped or at_edges[commonest_phrase(each)] >= many]
    amounts: Counter[int] = Counter()
    for each in found:
        amounts[each.text] += each.after - each.first
    return [slice(each.first, each.after) for each in found if amounts[each.text] <= MOST * words.lengths[each.text]]


def _forms(words: Words, content: Content, first: int, last: int, used_by: Array, many: float) -> Iterator[_Paragraph]:
    """The paragraphs that may be forms, among those that have the words from `first` to `last`."""
    own = words.of(text := int(words.owners[first]))
    for start, end in forms.paragraphs(content.text, int(words.starts[first]), int(words.ends[last])):
        section = content.section_at(start)
        before, behind = start - section.start, section.end - end
        part = slice(*(own.start + words.starts[own].searchsorted([start, end])).tolist())
        users = used_by[part][: 1 - LENGTH]
        if not len(users) or np.count_nonzero(users > 1) < MOSTLY * len(users):
            continue
        place = {"at_head": before <= forms.HEAD, "at_tail": behind <= forms.TAIL}
        if forms.is_handed_out(content.text[start:end], holders=int(np.sort(users)[len(users) // 2]), **place):
            yield _Paragraph(text, part.start, part.stop, shaped=True)
        elif min(before, behind) <= EDGE and np.mean(users >= many) >= EXACTLY and _ends_there(used_by, own, part):
            yield _Paragraph(text, part.start, part.stop, shaped=False)


def _ends_there(used_by: Array, own: slice, part: slice) -> bool:
    """Whether the rest of the text is mostly its writer's alone, as it is not in a ring of copies."""
    shared = np.count_nonzero(used_by[own] > 2) - np.count_nonzero(used_by[part] > 2)
    return bool(shared < MOST / 2 * (own.stop - own.start - (part.stop - part.start)))
