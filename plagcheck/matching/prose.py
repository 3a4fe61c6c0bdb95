"""Compare the wording of one kind of section, from its survey to its findings."""

import numpy as np
from scipy.sparse import csr_array

from plagcheck.arrays import Array, at_once
from plagcheck.matching.alike import favourite_phrases, stock_phrases
from plagcheck.matching.aside import common_text
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.cosine import cosines_of, nearest_pairs
from plagcheck.matching.judge import Judge
from plagcheck.matching.merging import Findings
from plagcheck.matching.origins import Origins
from plagcheck.matching.pairing import Authors, Pairing, unpack
from plagcheck.matching.partners import partner_table
from plagcheck.matching.phrases import Phrases
from plagcheck.matching.ranking import ranked_pairs
from plagcheck.matching.results import Alike, TextSummary
from plagcheck.matching.shortlist import shortlist
from plagcheck.matching.summaries import summarise
from plagcheck.matching.task import restated_task

THREAD_FROM = 300  # texts, from which terms and phrases are worth a thread each


def compare_wording(corpus: Corpus, phrases: Phrases, authors: Authors, origins: Origins) -> Findings:
    large = len(corpus.names) >= THREAD_FROM
    weighed, shortlisted = at_once(
        lambda: (corpus.long_enough, corpus.vectors), lambda: shortlist(corpus, phrases), worthwhile=large
    )
    long_enough, vectors = weighed
    pairing = Pairing.of(corpus.names, corpus.class_size, long_enough, authors)
    judge = Judge(corpus, pairing, origins)

    def by_cosine() -> tuple[Array, Array]:
        pairs = nearest_pairs(vectors, pairing)
        return pairs, cosines_of(vectors, pairs)

    def by_phrases() -> tuple[Array, csr_array, dict[str, TextSummary]]:
        pairs = judge.align_best(*shortlisted)
        return pairs, stock_phrases(corpus, phrases, judge.sourced), summarise(corpus)

    nearest, found = at_once(by_cosine, by_phrases, worthwhile=large)
    aligned, stock, summaries = found
    judge.consider(aligned, closely=True)
    judge.take(*nearest, closely=False)
    groups = judge.find_alike(stock)
    judge.fill_groups()

    words = corpus.words
    partners, common = partner_table(judge), common_text(words, corpus.aside, corpus.spread)
    return Findings(
        ranked_pairs(judge, partners),
        summaries,
        common,
        lambda: corpus.saved() | judge.origins.saved() | {"partners": partners},
        [Alike([corpus.names[text] for text in group], favourite_phrases(words, stock, group)) for group in groups],
        restated_task(corpus, phrases, np.concatenate([*unpack(judge.flagged()), np.flatnonzero(judge.origins.stock)])),
    )
