"""Find the texts that read as if from one outside origin: each shares many stock phrases with several others.

docs/origins.md has the rule in words.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from plagcheck.arrays import Array, batches, changes, combine, group, tally
from plagcheck.kinds import Calibration, Words
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.pairing import unpack
from plagcheck.matching.phrases import LENGTH, Phrases
from plagcheck.matching.results import CommonText

LINE = 20  # words; the stock phrases within one line count once
AROUND = 5  # words on each side of a phrase that are its surroundings
PARTS = 7  # Han characters or Thai syllables that recur about as seldom as a long phrase of English does
FEWEST_LINKS = 2  # of each member, to other members
SHOWN, KEPT = 8, 0.6  # phrases shown for a group; each is lengthened while this share of its users agree


def stock_phrases(corpus: Corpus, phrases: Phrases, sourced: Array | None) -> csr_array:
    """A row for each text and a column for each long phrase, holding its first word there, plus one."""
    words, example = corpus.words, phrases.at.take(phrases.starts)
    long = words.ends.take(example + LENGTH - 1) - words.starts.take(example) >= corpus.kind.calibration.long_phrase
    # Honest answers to one question agree, and need no other origin.
    usable = (corpus.spread.take(example) >= 2) & (words.questions.take(example) == 0)
    chosen = np.flatnonzero(phrases.first_in_text & (usable & long).take(phrases.phrase))
    at, columns = phrases.at.take(chosen), phrases.phrase.take(chosen)
    if (is_part := words.sizes < 1).any():
        more_at, more = _in_parts_of_words(words, phrases, usable & ~long & is_part.take(words.terms.take(example)))
        at, columns = np.append(at, more_at), np.append(columns, len(example) + more)
    kept = corpus.aside.take(at) == 0
    if sourced is not None:
        kept &= ~sourced.take(at)
    shape = len(words.texts), columns.max(initial=0) + 1
    return csr_array((at[kept] + 1, (words.owners.take(at[kept]), columns[kept])), shape=shape)


def _in_parts_of_words(words: Words, phrases: Phrases, usable: Array) -> tuple[Array, Array]:
    """Long phrases of Han characters or Thai syllables: where each text first has each, and a number for each.

    One is two of the `usable` phrases that overlap.
    """
    chosen = np.flatnonzero(usable.take(phrases.phrase))
    at, phrase = phrases.at.take(chosen), phrases.phrase.take(chosen)
    starting = np.full(phrases.total + PARTS, -1, np.int32)
    starting[at] = phrase
    following = starting.take(at + PARTS - LENGTH)
    order, begins = group(combine(phrase[following >= 0], following[following >= 0]))
    at = at[following >= 0].take(order)
    first = begins | changes(words.owners.take(at))
    return at[first], np.cumsum(begins)[first]


def linked(corpus: Corpus, stock: csr_array, pairs: Array) -> Array:
    """Those of the pairs that share a stock phrase in enough of their lines."""
    a, b = unpack(pairs)
    needed = lines_needed(np.sqrt(corpus.own_words[a] * corpus.own_words[b]), corpus.kind.calibration)
    return pairs[stock_lines(corpus, stock, pairs, needed) >= needed]


def lines_needed(length: Array, fit: Calibration) -> Array:
    """To link two texts, whose lengths have this geometric mean."""
    return (fit.stock_share * length / LINE).clip(min=fit.fewest_lines)


def stock_lines(corpus: Corpus, stock: csr_array, pairs: Array, needed: Array) -> Array:
    """How many lines of each pair have a stock phrase of both, or 0 where that cannot be as many as `needed`."""
    a, b = unpack(pairs)
    sizes, has = np.diff(stock.indptr), stock.astype(bool)
    lines = np.zeros(len(pairs))
    for part in batches(sizes[a] + sizes[b], 500_000):
        enough = np.diff(has[a[part]].multiply(has[b[part]]).indptr) >= needed[part]
        at = part.start + np.flatnonzero(enough)
        in_a, in_b = stock[a[at]].multiply(has[b[at]]).tocoo(), stock[b[at]].multiply(has[a[at]]).tocoo()
        lines[at] = _lines(corpus, at[in_a.row] - part.start, in_a.data - 1, in_b.data - 1, len(enough))[enough]
    return lines


def _lines(corpus: Corpus, pair: Array, in_a: Array, in_b: Array, pairs: int) -> Array:
    """For each pair, the lines that have a phrase which both use in different surroundings, in the text with fewer."""
    words, around = corpus.words, np.r_[-AROUND:0, LENGTH : LENGTH + AROUND][:, None]
    pace = words.totals / words.lengths.clip(min=1)  # for each text, words to a token
    if (words.sizes < 1).any():
        around = np.rint(around / words.sizes[words.terms[in_a]]).astype(int)
    agreeing = words.terms.take(in_a + around, mode="clip") == words.terms.take(in_b + around, mode="clip")
    alone = agreeing.sum(axis=0) <= corpus.kind.calibration.most_around
    counts = []
    for at in (in_a[alone], in_b[alone]):
        text = words.owners[at]
        line = ((at - words.bounds[text]) * pace[text]).astype(int) // LINE
        counts.append(np.bincount(tally(pair[alone].astype(np.int64) << 32 | line)[0] >> 32, minlength=pairs))
    fewer: Array = np.minimum(*counts)
    return fewer


def members(links: Array, references: Array) -> Array:
    """True for each text that has enough links to others that have too: the graph's 2-core. A reference is enough."""
    a, b = unpack(links)
    texts, others = np.append(a, b), np.append(b, a)  # each link, from both its ends
    sure = references.copy()
    sure[texts[references[others]]] = True
    while True:
        kept: Array = sure | (np.bincount(texts, minlength=len(sure)) >= FEWEST_LINKS)
        if (within := kept[texts] & kept[others]).all():
            return kept
        texts, others = texts[within], others[within]


def favourite_phrases(words: Words, stock: csr_array, texts: list[int]) -> list[CommonText]:
    """The stock phrases that most of these texts use."""
    found: list[CommonText] = []
    shown: set[int] = set()
    for at in _uses(stock[texts]):
        at, length = _lengthened(words, at)
        terms = set(words.terms[at[0] : at[0] + length][~words.stop[at[0] : at[0] + length]].tolist())
        if 2 * len(terms & shown) < len(terms):
            shown |= terms
            found.append(CommonText(" ".join(words.written(at[0], at[0] + length - 1).split()), len(at)))
        if len(found) == SHOWN:
            break
    return sorted(found, key=lambda phrase: -phrase.used_by)


def _uses(stock: csr_array) -> Iterator[Array]:
    """The first words of the uses of each phrase, the most used first."""
    order = np.argsort(stock.indices, kind="stable")
    bounds = np.append(np.flatnonzero(changes(stock.indices[order])), len(order))
    for phrase in np.argsort(-np.diff(bounds), kind="stable")[: 20 * SHOWN].tolist():
        if len(uses := order[bounds[phrase] : bounds[phrase + 1]]) > 2:
            yield stock.data[uses] - 1


def _lengthened(words: Words, at: Array) -> tuple[Array, int]:
    """The uses that go on alike in both directions, and for how many words."""
    fewest, length = max(3, KEPT * len(at)), LENGTH
    for back in (0, 1):
        while length < LINE:
            beside = at - 1 if back else at + length
            inside = (beside >= words.bounds[words.owners[at]]) & (beside < words.bounds[words.owners[at] + 1])
            terms = words.terms[beside[inside]]
            distinct, counts = tally(terms)
            if counts.max(initial=0) < fewest:
                break
            at, length = at[inside][terms == distinct[counts.argmax()]] - back, length + 1
    return at, length
