"""Decide which words count on neither side, without letting that hide a copy."""

from typing import get_args

import numpy as np

from plagcheck.arrays import Array, changes, ranges, runs, stretches, tally
from plagcheck.kinds import Words
from plagcheck.matching.exact import occurrences
from plagcheck.matching.pairing import unpack
from plagcheck.matching.phrases import Phrases
from plagcheck.matching.results import AsideKind, CommonText, SetAside
from plagcheck.matching.settings import Settings

KINDS: tuple[AsideKind, ...] = get_args(AsideKind)
TEMPLATE, QUOTATION, REFERENCES, COMMON, APPARATUS, BOILERPLATE = range(1, len(KINDS) + 1)

EDIT = 3  # words that may differ in the middle of handed-out text
SHORTEST_TEMPLATE, SHORTEST_COMMON = 7, 10  # words; a shorter stretch is a turn of phrase
LONG_QUOTATION = 100  # words; a longer quotation counts after all if it is also over a quarter of its text
MOST_CITED = 2 / 3  # when quotations and references are more of a text than this, they are its substance
COMMON_FROM = 8  # students, however small the class
# Common text that few sources have was copied from them. In more, it was handed out then too.
FEW_SOURCES, SOME_SOURCES, SOURCE_SHARE = 2, 10, 0.2
# Beside common text, a submission is work of its own with this many words, or this share, or, as a filled-in
# worksheet is, with this share in this many places.
OWN_WORDS, OWN_SHARE, ANSWERED_SHARE, ANSWERS = 80, 0.2, 0.1, 3
BORROWED = 150  # words of one classmate's own writing that quotation marks cannot cover, or half of what they wrote


def set_aside(
    words: Words, phrases: Phrases, class_size: int, writers: int, compared: int, settings: Settings
) -> Array:
    """For each word, why it is set aside, or 0. The texts are the class, sources up to `compared`, then templates.

    `writers` says how many of the class wrote prose.
    """
    aside = np.zeros(len(words.terms), np.uint8)
    if settings.set_aside_quotations and "quotation" in words.asides:
        aside[_quoted(words, *words.asides["quotation"])] = QUOTATION
        aside[_unless_much(words, marked_as(words, "indented"))] = QUOTATION
    if settings.set_aside_references:
        aside[_unless_much(words, marked_as(words, "formula"))] = aside[marked_as(words, "apparatus")] = APPARATUS
        aside[marked_as(words, "references")] = REFERENCES
    texts = np.arange(len(words.texts))
    if compared < len(texts):
        aside[_passages(words, phrases.covering(phrases.texts_with(texts >= compared) > 0), SHORTEST_TEMPLATE)] = (
            TEMPLATE
        )
    for short in texts[compared:][words.lengths[compared:] < SHORTEST_TEMPLATE]:  # it counts only where it is whole
        first = occurrences(words, short)
        aside[ranges(first, np.full(len(first), words.lengths[short]))] = TEMPLATE
    at = np.flatnonzero(aside > 0)
    cited, given = at[aside[at] != TEMPLATE], at[aside[at] == TEMPLATE]
    overdone = words.amounts(cited) > MOST_CITED * (words.totals - words.amounts(given))
    aside[cited[overdone[words.owners[cited]]]] = 0
    aside[_borrowed(words, phrases, aside)] = 0
    aside[words.bounds[compared] :] = TEMPLATE
    most = max(writers // 2 + 1, COMMON_FROM)
    if settings.set_aside_common and (phrases.occurrences >= most).any():
        common = phrases.texts_with(texts < class_size) >= most
        common &= ~in_few_sources(words, phrases, class_size, compared)
        aside[_common(words, phrases.covering(common), aside)] = COMMON
    return aside


def in_few_sources(words: Words, phrases: Phrases, class_size: int, compared: int) -> Array:
    """For each phrase, whether it is some source's own, and so no handout."""
    texts = np.arange(len(words.texts))
    sources = phrases.texts_with((texts >= class_size) & (texts < compared))
    few: Array = (sources > 0) & (sources <= np.clip(SOURCE_SHARE * (compared - class_size), FEW_SOURCES, SOME_SOURCES))
    return few


def marked_as(words: Words, kind: str) -> Array:
    """The words that the tokenizer found to be of one kind in `Words.asides`."""
    first, after = words.asides.get(kind, np.empty((2, 0), np.int64))
    return ranges(first, after - first)


def _unless_much(words: Words, at: Array) -> Array:
    """The listed words, but not in a text where all together they are as much as a quotation may be."""
    at = np.unique(at)
    fair: Array = at[(words.amounts(at) <= np.maximum(LONG_QUOTATION, words.totals / 4))[words.owners[at]]]
    return fair


def _quoted(words: Words, first: Array, after: Array) -> Array:
    counts = after - first
    lengths = words.lengths[words.bounds.searchsorted(first, "right").clip(max=len(words.texts)) - 1]
    fair = counts <= np.maximum(LONG_QUOTATION, lengths / 4)
    return ranges(first[fair], counts[fair])


def _begins(words: Words, at: Array, gap: int = 0) -> Array:
    """Which of the listed words begin a stretch: in another text, or after more than `gap` unlisted words."""
    return changes(words.owners[at]) | (np.diff(at, prepend=0) > gap + 1)


def _passages(words: Words, covered: Array, shortest: int) -> Array:
    """The words of each long enough stretch of `covered`, with small edits bridged."""
    at = np.flatnonzero(covered)
    starts, counts = runs(_begins(words, at, EDIT))
    starts, counts = starts[counts >= shortest], counts[counts >= shortest]
    return ranges(at[starts], at[starts + counts - 1] - at[starts] + 1)


def _borrowed(words: Words, phrases: Phrases, aside: Array) -> Array:
    """The cited words of each text whose citations are largely what one other text gives as its own."""
    rare = np.flatnonzero((phrases.occurrences <= 3)[phrases.phrase])
    kind, texts, phrase = aside[phrases.at[rare]], phrases.texts[rare], phrases.phrase[rare]
    writer = np.full(len(phrases.starts), -1)
    writer[phrase[kind == 0]] = texts[kind == 0]
    cited = (kind > 0) & (kind != TEMPLATE) & (writer[phrase] >= 0) & (writer[phrase] != texts)
    pairs, counts = tally(texts[cited].astype(np.int64) << 32 | writer[phrase[cited]])
    quoter, quoted = unpack(pairs)
    hiding = quoter[counts >= np.clip(words.lengths[quoted] / 2, LONG_QUOTATION, BORROWED)]
    at = ranges(words.bounds[hiding], words.lengths[hiding])
    return at[aside[at] != TEMPLATE]


def _common(words: Words, covered: Array, aside: Array) -> Array:
    """The common words to set aside: all if most who have them wrote much else, or else only in those who did."""
    common = _passages(words, covered & (aside != TEMPLATE), SHORTEST_COMMON)
    if not len(common):
        return common
    at = np.flatnonzero(~covered & (aside == 0))
    starts, counts = runs(_begins(words, at))
    writers, counts = words.owners[at[starts[counts > EDIT]]], counts[counts > EDIT]
    own, places = np.bincount(writers, counts, len(words.texts)), np.bincount(writers, minlength=len(words.texts))
    share = np.where(places >= ANSWERS, ANSWERED_SHARE, OWN_SHARE)
    much_else = own >= np.minimum(OWN_WORDS, share * words.lengths)
    holders = words.owners[common]
    return common if much_else[holders[changes(holders)]].mean() > 0.5 else common[much_else[holders]]


def aside_table(words: Words, aside: Array) -> Array:
    """A row for each stretch that is set aside: its text, its start and end in characters, and why."""
    at = np.flatnonzero(aside > 0)
    starts, counts = runs(_begins(words, at) | changes(aside[at]))
    first, last = at[starts], at[starts + counts - 1]
    return np.stack([words.owners[first], words.starts[first], words.ends[last], aside[first]], axis=1)


def spans_aside(table: Array, texts: int) -> list[list[SetAside]]:
    """What is set aside in each of the first so many texts, from an `aside_table`."""
    spans: list[list[SetAside]] = [[] for _ in range(texts)]
    for text, start, end, kind in table[table[:, 0] < texts].tolist():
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
