"""Decide which words count on neither side, without letting that hide a copy."""

from typing import get_args

import numpy as np

from plagcheck.arrays import Array, changes, ranges, runs, stretches
from plagcheck.matching.phrases import Phrases
from plagcheck.matching.results import AsideKind, CommonText, SetAside
from plagcheck.matching.settings import Settings
from plagcheck.text.words import Words

KINDS: tuple[AsideKind, ...] = get_args(AsideKind)
TEMPLATE, QUOTATION, REFERENCES, COMMON = range(1, len(KINDS) + 1)

EDIT = 3  # words that may differ in the middle of handed-out text
SHORTEST_TEMPLATE, SHORTEST_COMMON = 7, 10  # words; a shorter stretch is a turn of phrase
LONG_QUOTATION = 100  # words; a longer quotation counts after all if it is also over a quarter of its text
MOST_CITED = 2 / 3  # when quotations and references are more of a text than this, they are its substance
COMMON_FROM = 8  # students, however small the class
LEAKED_IN = 2  # common text that is in one or two sources was copied from them; in more, it was handed out then too
LITTLE_ELSE = 30  # words of its own, under which the common text is the submission
OWN_STRETCH = 12  # words; shorter gaps in common text are edits to it, not writing of one's own


def set_aside(words: Words, phrases: Phrases, class_size: int, compared: int, settings: Settings) -> Array:
    """For each word, why it is set aside, or 0. The texts are the class, sources up to `compared`, then templates."""
    aside = np.zeros(len(words.terms), np.uint8)
    if settings.set_aside_quotations:
        aside[_quoted(words)] = QUOTATION
    if settings.set_aside_references:
        aside[ranges(words.references[0], np.diff(words.references, axis=0)[0])] = REFERENCES
    texts = np.arange(len(words.texts))
    if compared < len(texts):
        aside[_passages(words, phrases.covering(phrases.texts_with(texts >= compared) > 0), SHORTEST_TEMPLATE)] = (
            TEMPLATE
        )
    at = np.flatnonzero(aside)
    cited, given = at[aside[at] != TEMPLATE], at[aside[at] == TEMPLATE]
    overdone = words.amounts(cited) > MOST_CITED * (words.totals - words.amounts(given))
    aside[cited[overdone[words.owners[cited]]]] = 0
    aside[words.bounds[compared] :] = TEMPLATE
    most = max(class_size // 2 + 1, COMMON_FROM)
    if settings.set_aside_common and (phrases.occurrences >= most).any():
        sources = phrases.texts_with((texts >= class_size) & (texts < compared))
        common = (phrases.texts_with(texts < class_size) >= most) & ((sources == 0) | (sources > LEAKED_IN))
        aside[_common(words, phrases.covering(common), aside)] = COMMON
    return aside


def _quoted(words: Words) -> Array:
    first, counts = words.quotations[0], np.diff(words.quotations, axis=0)[0]
    lengths = words.lengths[words.bounds.searchsorted(first, "right").clip(max=len(words.texts)) - 1]
    fair = counts <= np.maximum(LONG_QUOTATION, lengths / 4)
    return ranges(first[fair], counts[fair])


def _passages(words: Words, covered: Array, shortest: int) -> Array:
    """The words of each long enough stretch of `covered`, with small edits bridged."""
    at = np.flatnonzero(covered)
    starts, counts = runs(changes(words.owners[at]) | (np.diff(at, prepend=0) > EDIT + 1))
    starts, counts = starts[counts >= shortest], counts[counts >= shortest]
    return ranges(at[starts], at[starts + counts - 1] - at[starts] + 1)


def _common(words: Words, covered: Array, aside: Array) -> Array:
    common = _passages(words, covered & (aside != TEMPLATE), SHORTEST_COMMON)
    if not len(common):
        return common
    own = aside == 0
    own[common] = False
    at = np.flatnonzero(own)
    starts, counts = runs(changes(words.owners[at]) | (np.diff(at, prepend=0) > 1))
    written = np.bincount(words.owners[at[starts]], counts * (counts >= OWN_STRETCH), len(words.texts))
    return common[written[words.owners[common]] >= LITTLE_ELSE]


def spans_aside(words: Words, aside: Array) -> list[list[SetAside]]:
    """What is set aside in each text."""
    at = np.flatnonzero(aside)
    starts, counts = runs(changes(words.owners[at]) | changes(aside[at]) | (np.diff(at, prepend=0) > 1))
    first, last = at[starts], at[starts + counts - 1]
    spans: list[list[SetAside]] = [[] for _ in words.texts]
    columns = (words.owners[first], words.starts[first], words.ends[last], aside[first])
    for text, start, end, kind in zip(*(column.tolist() for column in columns), strict=True):
        spans[text].append(SetAside(start, end, KINDS[kind - 1]))
    return spans


def common_text(words: Words, aside: Array, spread: Array, most: int = 20) -> list[CommonText]:
    """The longest version of each stretch of common text, for the teacher to recognise."""
    first, last = stretches(aside == COMMON)
    last = np.minimum(last, words.bounds[words.owners[first] + 1])
    order = np.argsort(first - last, kind="stable")
    found: list[CommonText] = []
    shown = np.zeros(len(words.hashes), bool)
    for start, end in zip(first[order].tolist(), last[order].tolist(), strict=True):
        if len(found) < most and shown[words.terms[start:end]].mean() < 0.7:
            shown[words.terms[start:end]] = True
            found.append(CommonText(words.written(start, end - 1), int(np.percentile(spread[start:end], 75))))
    return found
