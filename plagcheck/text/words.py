"""The words of a whole class, as flat arrays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plagcheck.arrays import Array, batches, in_threads, number
from plagcheck.text import characters, disguises
from plagcheck.text.chunks import read_chunk
from plagcheck.text.language import detect, script_of, stems_of, stop_words_of
from plagcheck.text.tokens import hash_strings

CHUNK = 250_000  # characters tokenized at once: few enough to stay in the processor's cache
PART_WORD = 0.6  # a Han character or a Thai syllable is about this much of a word


@dataclass(frozen=True)
class Words:
    """Text t has the words from `bounds[t]` up to `bounds[t + 1]`."""

    texts: Sequence[str]
    language: str
    bounds: Array
    # For each word:
    starts: Array  # offsets into its own text
    ends: Array
    terms: Array  # its stem, as an index into the arrays below
    stop: Array  # whether it is a stop word
    answers: Array  # which answer of a table's row it is in, from 1; 0 in an ordinary text
    # For each term:
    hashes: Array  # sorted
    sizes: Array  # how much of a word it is
    telling: Array  # whether it is more than a letter or a small number, such as multiple choice gives
    # For each text:
    disguised: Array  # how many words have each of `disguises.NOTICES`
    # Rows of first words, and of the words after the last:
    quotations: Array
    references: Array

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.bounds)

    @cached_property
    def owners(self) -> Array:
        """The text that each word is in."""
        return np.repeat(np.arange(len(self.texts), dtype=np.int32), self.lengths)

    def of(self, text: int) -> slice:
        return slice(self.bounds[text], self.bounds[text + 1])

    @cached_property
    def totals(self) -> Array:
        """How many words each text has, where a part of a word counts as that."""
        return self.lengths - self.amounts(np.flatnonzero((self.sizes < 1)[self.terms]), 1 - self.sizes)

    def amounts(self, at: Array, sizes: Array | None = None) -> Array:
        """How many of each text's words are among those listed."""
        weights = (self.sizes if sizes is None else sizes)[self.terms[at]]
        return np.bincount(self.owners[at], weights, len(self.texts))

    def spans(self, at: Array) -> list[tuple[int, int]]:
        return list(zip(self.starts[at].tolist(), self.ends[at].tolist(), strict=True))

    def written(self, first: int, last: int) -> str:
        """From one word to another, as its text has it."""
        return self.texts[int(self.owners[first])][self.starts[first] : self.ends[last]]

    def notices(self) -> list[list[str]]:
        """For each text, the disguises that were undone in it."""
        found: list[list[str]] = [[] for _ in self.texts]
        for text, kind in np.argwhere(self.disguised >= disguises.NOTICE_FROM).tolist():
            found[text].append(list(disguises.NOTICES.values())[kind].format(self.disguised[text, kind]))
        return found


def split_words(texts: Sequence[str], language: str | None = None, *, stem: bool = True, voters: int = 0) -> Words:
    """Split texts into words. The language is found from the first `voters` texts, or all, unless it is given.

    Only distinct forms are handled as strings, and a class has few of those.
    """
    sizes, voters = np.array([len(text) + 2 for text in texts], np.int64), voters or len(texts)
    voting = list(batches(sizes[:voters], CHUNK)) or [slice(0, 0)]
    others = [slice(voters + part.start, voters + part.stop) for part in batches(sizes[voters:], CHUNK)]
    chunks = in_threads(lambda part: read_chunk(texts[part], part.start), voting + others)
    numbers, first, _ = number(np.concatenate([chunk.hashes for chunk in chunks]))
    spans = np.concatenate([chunk.spans for chunk in chunks], axis=1)[:, first]
    written = [texts[text][start:end] for text, start, end in zip(*spans.tolist(), strict=True)]
    renumbered = np.split(numbers, np.cumsum([len(chunk.hashes) for chunk in chunks])[:-1])
    bounds = np.append(0, np.concatenate([chunk.lengths for chunk in chunks]).cumsum())
    before = bounds[[part.start for part in voting + others]]

    votes = np.concatenate([chunk.counts for chunk in chunks[: len(voting)]])
    language = language or _language(written, np.bincount(numbers[: len(votes)], votes))
    plain, flags = _plain(written, language)
    stop = np.fromiter(map(stop_words_of(language).__contains__, plain), bool, len(plain))
    hashes, example, terms = np.unique(
        hash_strings(stems_of(plain, language) if stem else plain), return_index=True, return_inverse=True
    )
    examples = [plain[form] for form in example.tolist()]
    initials = characters.kinds_of(characters.code_points("".join([word[0] for word in examples])))
    sizes = np.where(initials >= characters.HAN, PART_WORD, 1).astype(np.float32)

    def each_word(of_forms: Array) -> Array:
        return np.concatenate([of_forms[new].take(chunk.forms) for new, chunk in zip(renumbered, chunks, strict=True)])

    return Words(
        texts=texts,
        language=language,
        bounds=bounds,
        disguised=_count_disguises(each_word(flags), bounds),
        starts=np.concatenate([chunk.starts for chunk in chunks]),
        ends=np.concatenate([chunk.ends for chunk in chunks]),
        terms=each_word(terms.astype(np.int32)),
        stop=each_word(stop),
        answers=np.concatenate([chunk.answers for chunk in chunks]),
        hashes=hashes,
        sizes=sizes,
        telling=(sizes < 1) | (np.fromiter(map(len, examples), int, len(examples)) > 2),
        quotations=np.hstack([chunk.quotations + word for chunk, word in zip(chunks, before, strict=True)]),
        references=np.hstack([chunk.references + word for chunk, word in zip(chunks, before, strict=True)]),
    )


def _language(written: list[str], counts: Array) -> str:
    commonest: Counter[str] = Counter()
    for form in np.argsort(-counts, kind="stable")[:300].tolist():
        commonest[written[form].casefold()] += int(counts[form])
    return detect(+commonest)


def _plain(written: list[str], language: str) -> tuple[list[str], Array]:
    """Each form in plain lower-case letters, and the flags of its disguises."""
    script, flags = script_of(language), np.zeros(len(written), np.uint8)
    plain = list(map(str.lower, written))
    plain_already = [script == "Latin" and word.isascii() and " " not in word and "`" not in word for word in written]
    for form in np.flatnonzero(np.logical_not(plain_already)).tolist():
        word, flags[form] = disguises.undo(written[form], script)
        # English needs no accents to tell words apart, so there they can only hide one.
        plain[form] = (disguises.unaccented(word) if language == "english" else word).casefold() or " "
    return plain, flags


def _count_disguises(flags: Array, bounds: Array) -> Array:
    at = np.flatnonzero(flags)
    owners = np.searchsorted(bounds, at, "right") - 1
    counts = [np.bincount(owners[flags[at] & flag > 0], minlength=len(bounds) - 1) for flag in disguises.NOTICES]
    return np.stack(counts, axis=1)
