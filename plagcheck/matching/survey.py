"""Look over a whole class once: what is set aside, how common each phrase and term is, and which pairs to align."""

from collections.abc import Mapping, Sequence

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.aside import set_aside
from plagcheck.matching.corpus import PUBLIC, Corpus, term_columns
from plagcheck.matching.phrases import LENGTH, Phrases
from plagcheck.matching.settings import Settings
from plagcheck.matching.shortlist import shortlist
from plagcheck.text.words import split_words


def survey(
    texts: Mapping[str, str], class_size: int, templates: Sequence[str], settings: Settings
) -> tuple[Corpus, Array]:
    """The corpus and its shortlist of pairs. The texts after the first `class_size` are sources."""
    words = split_words([*texts.values(), *templates], voters=class_size)
    phrases = Phrases.of(words)
    aside = set_aside(words, phrases, class_size, len(texts), settings)
    used_by = phrases.texts_with(np.arange(len(words.texts)) < len(texts))
    public = phrases.within(aside > 0)
    spread = np.ones(phrases.total, np.uint16)
    spread[phrases.at] = np.where(public, PUBLIC, used_by.clip(max=0xFFFF)).astype(np.uint16).take(phrases.phrase)
    counted = (aside.take(phrases.at) == 0) & (aside.take(phrases.at + LENGTH - 1) == 0)
    listed = shortlist(phrases, counted, used_by, words.owners)
    return Corpus(
        list(texts), class_size, len(texts), settings, words, aside, spread, *term_columns(words, aside)
    ), listed
