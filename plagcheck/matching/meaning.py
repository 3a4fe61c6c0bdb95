"""Add the paraphrase stage's findings to those on wording."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from plagcheck.matching import paraphrase
from plagcheck.matching.aside import spans_aside
from plagcheck.matching.judge import Judge
from plagcheck.matching.pairing import pack
from plagcheck.text.language import UNKNOWN


def consider_meaning(
    judge: Judge,
    templates: Sequence[str],
    kept: Mapping[str, paraphrase.Embedding],
    progress: Callable[[str, int, int], None],
) -> str | None:
    """Give the judge the pairs that say the same things. Returns why paraphrase was not checked, if it was not."""
    corpus, language = judge.corpus, judge.corpus.words.language
    at = np.flatnonzero(judge.pairing.compared)
    class_size = int(np.searchsorted(at, corpus.class_size))
    if class_size == 0 or len(at) < 2:
        return None
    if not paraphrase.knows(language):
        named = "this class's language" if language == UNKNOWN else language.title()
        return f"Paraphrase was not checked: the model does not know {named}."
    texts = [corpus.words.texts[text] for text in at.tolist()]
    known = [kept.get(corpus.names[text]) for text in at.tolist()]
    usable = {n: embedding for n, embedding in enumerate(known) if embedding and embedding.fits(texts[n])}
    missing = [n for n in range(len(texts)) if n not in usable]
    aside = spans_aside(corpus.words, corpus.aside)
    try:
        if missing:
            made = paraphrase.embed([texts[n] for n in missing], partial(progress, "Reading for meaning"))
            usable.update(zip(missing, made, strict=True))
        found = paraphrase.find_rewordings(
            texts,
            [usable[n] for n in range(len(texts))],
            [[(span.start, span.end) for span in aside[text]] for text in at],
            class_size,
            lambda a, b: judge.pairing.allows(at[a], at[b]),
            [(int(a), int(b)) for a, b in at.searchsorted(np.array(judge.flagged(), np.int64).reshape(-1, 2))],
            templates,
        )
    except paraphrase.ModelUnavailable as error:
        return f"Paraphrase was not checked. {error}"
    pairs = pack(at[[rewording.a for rewording in found]], at[[rewording.b for rewording in found]])
    judge.rewordings.update(zip(pairs.tolist(), found, strict=True))
    judge.consider(pairs, closely=True)
    judge.fill_groups()
    return None
