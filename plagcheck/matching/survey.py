"""Look over a whole class once: what is set aside, how common each phrase and term is, and which pairs to align."""

from collections.abc import Mapping, Sequence

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.aside import COMMON, QUOTATION, set_aside
from plagcheck.matching.corpus import PUBLIC, Corpus, term_columns
from plagcheck.matching.phrases import LENGTH, Phrases
from plagcheck.matching.settings import Settings
from plagcheck.matching.shortlist import shortlist
from plagcheck.text.words import Words, split_words


QUOTING_FROM = 8  # quoted words that show a student to be working from a reading
# Caution for the share of the class that quotes: one in ten do so with no reading at all.
QUOTING_SHARES, CAUTIONS = (0.1, 0.5), (1, 1.8)


def survey(
    texts: Mapping[str, str], class_size: int, templates: Sequence[str], settings: Settings
) -> tuple[Corpus, tuple[Array, Array]]:
    """The corpus and its shortlist. The texts after the first `class_size` are sources."""
    words = split_words([*texts.values(), *templates], voters=class_size)
    phrases = Phrases.of(words)
    aside = set_aside(words, phrases, class_size, len(texts), settings)
    used_by = phrases.texts_with(np.arange(len(words.texts)) < len(texts))
    public = phrases.within((aside > 0) & (aside != COMMON))
    spread = np.ones(phrases.total, np.uint16)
    spread[phrases.at] = np.where(public, PUBLIC, used_by.clip(max=0xFFFF)).astype(np.uint16).take(phrases.phrase)
    counted = (aside.take(phrases.at) == 0) & (aside.take(phrases.at + LENGTH - 1) == 0) & ~public.take(phrases.phrase)
    listed = shortlist(phrases, counted, used_by, words.owners)
    facts = class_size, len(texts), _caution(words, aside, class_size), settings
    return Corpus(list(texts), *facts, words, aside, spread, *term_columns(words, aside)), listed


def _caution(words: Words, aside: Array, class_size: int) -> float:
    """Students who quote a reading also borrow from it unmarked, and without the reading that looks like copying."""
    quoted = np.bincount(words.owners[aside == QUOTATION], minlength=class_size)[:class_size]
    return float(np.interp((quoted >= QUOTING_FROM).sum() / max(1, class_size), QUOTING_SHARES, CAUTIONS))
