"""The whole comparison, from texts to a report."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from plagcheck.arrays import at_once
from plagcheck.matching.aside import common_text, spans_aside
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.cosine import nearest_pairs
from plagcheck.matching.judge import Judge
from plagcheck.matching.pairing import Authors, Pairing, pack, unpack
from plagcheck.matching.ranking import ranked_pairs
from plagcheck.matching.results import Pair, Report, TextSummary
from plagcheck.matching.settings import Settings
from plagcheck.matching.shortlist import shortlist
from plagcheck.matching.survey import survey

if TYPE_CHECKING:
    from plagcheck.matching.paraphrase import Embedding

Progress = Callable[[str, int, int], None]

BINS = 20


def compare(
    texts: Mapping[str, str],
    *,
    templates: Sequence[str] = (),
    sources: Mapping[str, str] | None = None,
    authors: Authors | None = None,
    paraphrase: bool = True,
    settings: Settings = Settings(),  # noqa: B008 (frozen)
    embeddings: "Mapping[str, Embedding] | None" = None,
    progress: Progress | None = None,
) -> Report:
    """Compare `texts` with each other and with `sources`, all given as name -> text.

    `templates` is what was handed out, and is set aside. Texts that share an author in `authors` are never paired.
    `embeddings` are those kept from an earlier run, and `progress` is called with a stage, work done and work in all.
    """
    progress = progress or (lambda stage, done, total: None)
    everything = _in_order(texts, sources or {})
    handed_out = [templates] if isinstance(templates, str) else list(templates)
    handed_out = handed_out if settings.set_aside_templates else []

    progress("Comparing wording", 0, 3)
    corpus, phrases = survey(everything, len(texts), handed_out, settings)
    judge = Judge(corpus, Pairing.of(list(everything), len(texts), corpus.long_enough, authors or {}))
    progress("Comparing wording", 1, 3)
    listed, nearest = at_once(
        lambda: judge.align_best(*shortlist(corpus, phrases)), lambda: nearest_pairs(corpus.vectors, judge.pairing)
    )
    progress("Comparing wording", 2, 3)
    judge.consider(listed, closely=True)
    judge.consider(nearest, closely=False)
    judge.fill_groups()
    progress("Comparing wording", 3, 3)

    unchecked = None
    if paraphrase:
        from plagcheck.matching.meaning import consider_meaning

        unchecked = consider_meaning(judge, handed_out, embeddings or {}, progress)
    return _report(judge, paraphrase and not unchecked, [unchecked] if unchecked else [])


def open_pair(a: str, text_a: str, b: str, text_b: str, context: bytes) -> Pair:
    """Any two texts of an earlier comparison, with their wording judged against that class."""
    corpus = Corpus.from_bytes(context, {a: text_a, b: text_b})
    judge = Judge(corpus, Pairing.of([a, b], 2, np.ones(2, bool), {}))
    judge.consider(pack(np.array([0]), np.array([1])), closely=True)
    return ranked_pairs(judge)[0]


def _in_order(texts: Mapping[str, str], sources: Mapping[str, str]) -> dict[str, str]:
    """The class and then the sources, each by name, so that the order given changes nothing."""
    if both := texts.keys() & sources.keys():
        raise ValueError(f"{min(both)!r} names both a text and a source. Rename one of them.")
    everything = {name: part[name] for part in (texts, sources) for name in sorted(part)}
    for name, text in everything.items():
        if not isinstance(text, str):
            raise TypeError(f"The text of {name!r} is {type(text).__name__}, not str. For a file, use read(path).text.")
    return everything


def _report(judge: Judge, paraphrase_checked: bool, notices: list[str]) -> Report:
    corpus, words, compared = judge.corpus, judge.corpus.words, judge.pairing.compared
    facts = zip(
        words.totals.round().tolist(),
        compared.tolist(),
        words.notices(),
        spans_aside(words, corpus.aside),
        strict=False,
    )
    summaries = {
        name: TextSummary(int(total), "compared" if long_enough else "too short", disguises, aside)
        for name, (total, long_enough, disguises, aside) in zip(corpus.names, facts, strict=True)
    }
    pairs, scores, _, _ = judge.verdicts()
    highest = np.zeros(len(compared))
    for side in unpack(pairs):
        np.maximum.at(highest, side, scores)
    bins = (highest * BINS)[: corpus.class_size][compared[: corpus.class_size]].astype(int).clip(max=BINS - 1)
    return Report(
        pairs=ranked_pairs(judge),
        groups=[[corpus.names[text] for text in group] for group in judge.groups()],
        texts=summaries,
        common_text=common_text(words, corpus.aside, corpus.spread),
        histogram=np.bincount(bins, minlength=BINS).tolist(),
        language=words.language,
        settings=corpus.settings,
        paraphrase_checked=paraphrase_checked,
        notices=notices,
        context=corpus.to_bytes,
    )
