"""Find what was handed out although nobody uploaded it, when too few have it for that alone to tell."""

from collections.abc import Iterator, Sequence

import numpy as np

from plagcheck.arrays import Array, stretches
from plagcheck.kinds import Words
from plagcheck.matching.phrases import LENGTH
from plagcheck.sections import Content
from plagcheck.text import forms

SHORTEST = 10  # phrases in a row that others have too
MOSTLY = 0.5  # of a paragraph's phrases must be shared
EXACTLY = 0.75  # the same, for a paragraph that has no telling shape
# A first or last paragraph of any shape is a form when this many have it, and this share of the class...
MANY, MANY_SHARE = 5, 0.25
EDGE = 100  # ...if no more than these characters, such as a name and a date, stand between it and the file's end
MOST = 0.5  # of a text can be forms; whoever shares more than that with others has more to explain


def handed_out(
    words: Words, contents: Sequence[Content], used_by: Array, counted: Array, sourced: Array | None
) -> list[slice]:
    """Stretches of words in the class's `contents`. `used_by` has how many texts have the phrase at each word.

    Only words that are still `counted` are looked at. Those that are `sourced` need the shape of a form to be one.
    """
    first, after = stretches((used_by > 1) & counted)
    long = (after - first >= SHORTEST) & (first < words.bounds[len(contents)])
    found: dict[int, dict[int, slice]] = {}
    for start, end in zip(first[long].tolist(), after[long].tolist(), strict=True):
        text = int(words.owners[start])
        from_a_source = sourced is not None and sourced[start:end].mean() > MOSTLY
        many = np.inf if from_a_source else max(MANY, MANY_SHARE * len(contents))
        for part in _forms(words, contents[text], start, end + LENGTH - 2, used_by, many):
            found.setdefault(text, {})[part.start] = part
    return [
        part
        for text, parts in found.items()
        if sum(part.stop - part.start for part in parts.values()) <= MOST * words.lengths[text]
        for part in parts.values()
    ]


def _forms(words: Words, content: Content, first: int, last: int, used_by: Array, many: float) -> Iterator[slice]:
    """The paragraphs that are forms, among those that have the words from `first` to `last`."""
    own = words.of(int(words.owners[first]))
    for start, end in forms.paragraphs(content.text, int(words.starts[first]), int(words.ends[last])):
        section = content.section_at(start)
        before, behind = start - section.start, section.end - end
        part = slice(*(own.start + words.starts[own].searchsorted([start, end])).tolist())
        users = used_by[part][: 1 - LENGTH]
        if not len(users) or np.count_nonzero(users > 1) < MOSTLY * len(users):
            continue
        holders = int(np.sort(users)[len(users) // 2])
        at_an_edge = (
            min(before, behind) <= EDGE and np.mean(users >= many) >= EXACTLY and _ends_there(used_by, own, part)
        )
        place = {"at_head": before <= forms.HEAD, "at_tail": behind <= forms.TAIL}
        if at_an_edge or forms.is_handed_out(content.text[start:end], holders=holders, **place):
            yield part


def _ends_there(used_by: Array, own: slice, part: slice) -> bool:
    """Whether the rest of the text is mostly its writer's alone, as it is not in a ring of copies."""
    shared = np.count_nonzero(used_by[own] > 2) - np.count_nonzero(used_by[part] > 2)
    return bool(shared < MOST / 2 * (own.stop - own.start - (part.stop - part.start)))
