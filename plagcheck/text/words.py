"""The words of a whole class, as flat arrays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from plagcheck.arrays import Array, batches, in_threads, number
from plagcheck.text import characters, disguises
from plagcheck.text.language import detect, script_of, stems_of, stop_words_of
from plagcheck.text.tokens import hash_strings, tokenize

CHUNK = 150_000  # characters tokenized at once: few enough to stay in the processor's cache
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
    # For each text:
    disguised: Array  # how many words have each of `disguises.NOTICES`
    quotes: list[list[int]]  # offsets of marks that may open a quotation

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.bounds)

    @cached_property
    def owners(self) -> Array:
        """The text that each word is in."""
        return np.repeat(np.arange(len(self.texts), dtype=np.int32), self.lengths)

    def of(self, text: int) -> slice:
        return slice(self.bounds[text], self.bounds[text + 1])

    def amounts(self, chosen: Array) -> Array:
        """How many words of each text are among the `chosen`, a mask."""
        sizes = np.zeros(len(chosen) + 1, np.float32)
        np.multiply(self.sizes.take(self.terms), chosen, out=sizes[:-1])
        return np.where(self.lengths > 0, np.add.reduceat(sizes, self.bounds[:-1]), 0)

    def spans(self, at: Array) -> list[tuple[int, int]]:
        return list(zip(self.starts[at].tolist(), self.ends[at].tolist(), strict=True))

    def written(self, first: int, last: int) -> str:
        """From one word to another, as its text has it."""
        return self.texts[self.owners[first]][self.starts[first] : self.ends[last]]

    def notices(self, text: int) -> list[str]:
        counts = zip(disguises.NOTICES.values(), self.disguised[text].tolist(), strict=True)
        return [notice.format(count) for notice, count in counts if count >= disguises.NOTICE_FROM]


@dataclass(frozen=True)
class _Chunk:
    lengths: Array
    starts: Array
    ends: Array
    answers: Array
    forms: Array  # for each word, an index into the arrays below
    hashes: Array
    spans: Array  # where each form is first written: rows of text, start and end
    quotes: list[list[int]]


def split_words(texts: Sequence[str], language: str | None = None, *, stem: bool = True, voters: int = 0) -> Words:
    """Split texts into words. The language is found from the first `voters` texts, or all, unless it is given.

    Only distinct forms are handled as strings, and a class has few of those.
    """
    parts = list(batches(np.array([len(text) + 1 for text in texts], np.int64), CHUNK)) or [slice(0, 0)]
    chunks = in_threads(lambda part: _split_chunk(texts[part], part.start), parts)
    numbers, first = number(np.concatenate([chunk.hashes for chunk in chunks]))
    spans = np.concatenate([chunk.spans for chunk in chunks], axis=1)[:, first]
    written = [texts[text][start:end] for text, start, end in zip(*spans.tolist(), strict=True)]
    renumbered = np.split(numbers, np.cumsum([len(chunk.hashes) for chunk in chunks])[:-1])
    forms = np.concatenate([new.take(chunk.forms) for new, chunk in zip(renumbered, chunks, strict=True)])
    bounds = np.append(0, np.concatenate([chunk.lengths for chunk in chunks]).cumsum())

    language = language or _language(written, forms[: bounds[voters or -1]])
    plain, flags = _plain(written, language)
    stop = np.fromiter(map(stop_words_of(language).__contains__, plain), bool, len(plain))
    hashes, example, terms = np.unique(
        hash_strings(stems_of(plain, language) if stem else plain), return_index=True, return_inverse=True
    )
    initials = characters.kinds_of(characters.code_points("".join([plain[form][0] for form in example.tolist()])))
    return Words(
        texts=texts,
        language=language,
        bounds=bounds,
        starts=np.concatenate([chunk.starts for chunk in chunks]),
        ends=np.concatenate([chunk.ends for chunk in chunks]),
        terms=terms.astype(np.int32).take(forms),
        stop=stop.take(forms),
        answers=np.concatenate([chunk.answers for chunk in chunks]),
        hashes=hashes,
        sizes=np.where(initials >= characters.HAN, PART_WORD, 1).astype(np.float32),
        disguised=_count_disguises(flags.take(forms), bounds),
        quotes=[offsets for chunk in chunks for offsets in chunk.quotes],
    )


def _split_chunk(texts: Sequence[str], first_text: int) -> _Chunk:
    # Two characters between texts keep figures and spaced letters from joining across them.
    tokens = tokenize("  " + "  ".join(texts) + " ")
    origins = np.cumsum([2, *(len(text) + 2 for text in texts)])
    lengths = np.diff(np.searchsorted(tokens.starts, origins))
    origin = np.repeat(origins[:-1], lengths)
    starts, ends = (tokens.starts - origin).astype(np.int32), (tokens.ends - origin).astype(np.int32)
    answers = np.zeros(len(starts), np.uint16)
    if len(tokens.breaks):
        earlier = np.searchsorted(tokens.breaks, origins)
        answers[:] = np.searchsorted(tokens.breaks, tokens.starts) - np.repeat(earlier[:-1], lengths) + 1
        answers *= np.repeat(np.diff(earlier) > 0, lengths)
    forms, first = number(tokens.hashes)
    spans = np.stack([first_text + np.searchsorted(origins, origin[first]), starts[first], ends[first]])
    quotes: list[list[int]] = [[] for _ in texts]
    quoting = np.searchsorted(origins, tokens.quotes, "right") - 1
    for text, offset in zip(quoting.tolist(), (tokens.quotes - origins[quoting]).tolist(), strict=True):
        quotes[text].append(offset)
    return _Chunk(lengths, starts, ends, answers, forms, tokens.hashes[first], spans, quotes)


def _language(written: list[str], forms: Array) -> str:
    counts = np.bincount(forms)
    commonest: Counter[str] = Counter()
    for form in np.argsort(-counts, kind="stable")[:300].tolist():
        commonest[written[form].casefold()] += int(counts[form])
    return detect(+commonest)


def _plain(written: list[str], language: str) -> tuple[list[str], Array]:
    """Each form in plain lower-case letters, and the flags of its disguises."""
    script, plain, flags = script_of(language), list(written), np.zeros(len(written), np.uint8)
    for form, word in enumerate(written):
        if script != "Latin" or not word.isascii() or not word.isalnum():
            plain[form], flags[form] = disguises.undo(word, script)
    return [word.casefold() or " " for word in plain], flags


def _count_disguises(flags: Array, bounds: Array) -> Array:
    at = np.flatnonzero(flags)
    owners = np.searchsorted(bounds, at, "right") - 1
    counts = [np.bincount(owners[flags[at] & flag > 0], minlength=len(bounds) - 1) for flag in disguises.NOTICES]
    return np.stack(counts, axis=1)
