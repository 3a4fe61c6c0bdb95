"""Any number of essays, made up from real ones by a Markov chain, so that stock phrases recur as they do in life."""

import re

import numpy as np

from benchmarks.peers.classes import read_jsonl

WORDS = 425  # on average, as in the real essays
STRAY = 0.3  # how often a word follows from the one before and not from the two before, which ends a borrowed run


def real_essays(data):
    """By prompt."""
    return {path.stem: [row["text"] for row in read_jsonl(path)] for path in sorted((data / "essays").glob("*.jsonl"))}


class Generator:
    def __init__(self, essays):
        numbers = {}
        words = [numbers.setdefault(word, len(numbers)) for essay in essays for word in re.findall(r"\S+", essay)]
        self.forms, self.words = np.array(list(numbers), object), np.array(words)
        self.after_one = _followers(self.words)
        self.after_two = _followers(self.words * len(numbers) + np.roll(self.words, 1))

    def essays(self, count, seed):
        rng = np.random.default_rng(seed)
        lengths = rng.integers(WORDS // 2, WORDS * 3 // 2, count)
        at, columns = rng.integers(0, len(self.words), count), []
        for _ in range(lengths.max()):
            columns.append(self.words[at])
            stray = rng.random(count) < STRAY
            for chosen, (order, first, size) in ((stray, self.after_one), (~stray, self.after_two)):
                here = at[chosen]
                at[chosen] = order[first[here] + (rng.random(len(here)) * size[here]).astype(int)]
            at = (at + 1) % len(self.words)
        rows = np.stack(columns, axis=1)
        return [" ".join(self.forms[row[:length]].tolist()) for row, length in zip(rows, lengths, strict=True)]


def _followers(contexts):
    """The places in order of their context, and for each place where those with its context begin, and how many."""
    _, which, counts = np.unique(contexts, return_inverse=True, return_counts=True)
    return np.argsort(which, kind="stable"), (np.cumsum(counts) - counts)[which], counts[which]
