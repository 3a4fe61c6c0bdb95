"""Look over a whole class once: what is set aside, and how common each phrase and term is."""

from collections.abc import Mapping, Sequence

import numpy as np

from plagcheck.arrays import Array
from plagcheck.kinds import Kind, Words
from plagcheck.matching.aside import COMMON, QUOTATION, TEMPLATE, in_few_sources, set_aside
from plagcheck.matching.corpus import PUBLIC, Corpus, term_columns
from plagcheck.matching.handouts import handed_out
from plagcheck.matching.phrases import LENGTH, Phrases
from plagcheck.matching.scoring import reading_divisor
from plagcheck.matching.settings import Settings
from plagcheck.matching.writers import writers
from plagcheck.sections import Content

SMALL_CLASS = 15  # up to here, students may well all quote different parts of one reading
QUOTING_FROM = 8  # quoted words that show a student to be working from a reading


def survey(
    kind: Kind, texts: Mapping[str, Content], class_size: int, templates: Sequence[Content], settings: Settings
) -> tuple[Corpus, Phrases]:
    """The corpus and its repeated phrases. The texts after the first `class_size` are sources."""
    words = kind.tokenize([*texts.values(), *templates], voters=class_size)
    phrases = Phrases.of(words)
    wrote = writers(words, class_size)[: len(texts)]
    class_writers = int(wrote[:class_size].sum())
    aside = set_aside(words, phrases, class_size, class_writers, len(texts), settings)
    used_by = phrases.texts_with(np.arange(len(words.texts)) < len(texts))
    public = phrases.within((aside > 0) & (aside != COMMON))
    spread = np.ones(phrases.total, np.uint16)
    spread[phrases.at] = np.where(public, PUBLIC, used_by.clip(max=0xFFFF)).astype(np.uint16).take(phrases.phrase)
    if settings.set_aside_common:
        has_sources = len(texts) > class_size
        sourced = phrases.covering(in_few_sources(words, phrases, class_size, len(texts))) if has_sources else None
        for form in handed_out(words, list(texts.values())[:class_size], class_writers, spread, aside == 0, sourced):
            aside[form][aside[form] == 0] = COMMON
    quoting = _share_quoting(words, aside, spread, np.flatnonzero(wrote[:class_size]))
    facts = class_size, int(wrote.sum()), float(reading_divisor(quoting, class_writers, kind.calibration)), settings
    corpus = Corpus(kind, list(texts), *facts, words, aside, spread, *term_columns(words, aside), quoting=quoting)
    return corpus, phrases


def _share_quoting(words: Words, aside: Array, spread: Array, students: Array) -> float:
    """The share of these students who quote from something which is not among the templates."""
    at = np.flatnonzero(aside > 0)
    quoted = at[aside[at] == QUOTATION]
    enough = np.maximum(QUOTING_FROM, words.amounts(at[aside[at] == TEMPLATE]))
    quoting = (words.amounts(quoted) >= enough)[students]
    # In a class of any size, a reading shows as quotations that several students have. Dialogue does not.
    alike = (words.amounts(quoted[spread[quoted] == PUBLIC]) >= LENGTH)[students]
    size = max(1, len(students))
    return float((quoting * np.where(alike, 1, min(1, SMALL_CLASS / size))).sum() / size)
