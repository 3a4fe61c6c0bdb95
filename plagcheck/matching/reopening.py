"""Open any pairs of an earlier comparison, without comparing the class again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.context import Context
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.exercises.saved import reopened
from plagcheck.matching.judge import Judge
from plagcheck.matching.kinds import KINDS, METHODS
from plagcheck.matching.merging import merge_pair
from plagcheck.matching.origins import Origins
from plagcheck.matching.pairing import Pairing, pack
from plagcheck.matching.partners import NO_PARTNERS
from plagcheck.matching.ranking import explained_pairs
from plagcheck.matching.results import Pair
from plagcheck.sections import CODE, PROSE, Content, Given


def open_pairs(context: bytes | Context, texts: Mapping[str, Given], pairs: Sequence[tuple[str, str]]) -> list[Pair]:
    """Each pair's wording, judged against the saved class, with its two texts in the order asked for.

    Only the texts that the pairs name are looked up.
    """
    if not pairs:
        return []
    saved = context if isinstance(context, Context) else Context.from_bytes(context)
    names = sorted({name for pair in pairs for name in pair}, key=saved.numbers.__getitem__)
    contents = {name: Content.of(texts[name]) for name in names}
    if CODE not in saved.kinds:  # version 0.1 compared code as prose
        contents = {name: _code_as_prose(content) for name, content in contents.items()}
    numbers = {name: number for number, name in enumerate(names)}
    wanted = pack(*np.array([(numbers[a], numbers[b]) for a, b in pairs]).T)
    by_kind = {
        kind.name: open_wording(saved, Corpus.restore(saved, kind, contents), wanted)
        for kind in KINDS.values()
        if kind.name in saved.kinds
    }
    by_kind[PROSE] = reopened(saved, contents, by_kind[PROSE])
    by_kind |= {kind: method.reopen(saved, contents, wanted) for kind, method in METHODS.items() if kind in saved.kinds}
    opened = map(merge_pair, zip(*by_kind.values(), strict=True))
    return [pair if pair.a == a else pair.flipped() for pair, (a, _) in zip(opened, pairs, strict=True)]


def _code_as_prose(content: Content) -> Content:
    sections = (replace(part, kind=PROSE) if part.kind == CODE else part for part in content.sections)
    return replace(content, sections=tuple(sections))


def open_wording(saved: Context, corpus: Corpus, wanted: Array) -> list[Pair]:
    """The `wanted` pairs of a corpus that has some or all of the saved texts."""
    names, kind = corpus.names, corpus.kind.name
    rows = [saved.numbers[name] for name in names]
    pairing = Pairing.of(names, len(names), np.ones(len(names), bool), {})
    judge = Judge(corpus, pairing, Origins.restore(saved.kinds[kind], rows))
    judge.consider(np.unique(wanted), closely=True)
    partners = saved.kinds[kind].get("partners", NO_PARTNERS)
    return explained_pairs(judge, wanted, partners, rows)
