"""Split the prose of a whole class into words."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from plagcheck.arrays import Array, batches, in_threads
from plagcheck.kinds import Words
from plagcheck.messages import Message
from plagcheck.sections import PROSE, Content, Given
from plagcheck.text import disguises
from plagcheck.text.apparatus import marked
from plagcheck.text.chunks import Respaced, read_chunk
from plagcheck.text.segmenting import FEWEST_CHANGES
from plagcheck.text.spacing import respaced
from plagcheck.text.vocabulary import Vocabulary

CHUNK = 400_000  # characters tokenized at once: few enough to stay in the processor's cache
ASIDES = "quotation", "indented", "references", "apparatus", "formula"
PART_WORD = 0.6  # a Han character or a Thai syllable is about this much of a word


def split_words(texts: Sequence[Given], language: str | None = None, *, stem: bool = True, voters: int = 0) -> Words:
    """Split texts into words. The language is found from the first `voters` texts, or all, unless it is given."""
    contents = [Content.of(text) for text in texts]
    prose = [content.text_of(PROSE) for content in contents]
    sizes, voters = np.array([len(text) + 2 for text in prose], np.int64), voters or len(prose)
    voting = list(batches(sizes[:voters], CHUNK)) or [slice(0, 0)]
    others = [slice(voters + part.start, voters + part.stop) for part in batches(sizes[voters:], CHUNK)]
    chunks = in_threads(lambda part: read_chunk(prose[part], part.start), voting + others, fewest=4)
    vocabulary = Vocabulary.of(chunks, len(voting), language, stem=stem)
    if mended := respaced(prose, chunks, vocabulary):
        chunks = [
            read_chunk(prose[part], part.start, mended) if mended.keys() & range(part.start, part.stop) else chunk
            for part, chunk in zip(voting + others, chunks, strict=True)
        ]
        vocabulary = Vocabulary.of(chunks, len(voting), language, stem=stem)
    bounds = np.append(0, np.concatenate([chunk.lengths for chunk in chunks]).cumsum())
    before = bounds[[part.start for part in voting + others]]

    def each_word(of_forms: Array) -> Array:
        own = zip(vocabulary.numbers, chunks, strict=True)
        return np.concatenate([of_forms.take(new).take(chunk.forms) for new, chunk in own])

    starts = np.concatenate([chunk.starts for chunk in chunks])
    placed = list(zip(chunks, before, strict=True))
    return Words(
        texts=prose,
        language=vocabulary.language,
        bounds=bounds,
        starts=starts,
        ends=np.concatenate([chunk.ends for chunk in chunks]),
        terms=each_word(vocabulary.terms),
        stop=each_word(vocabulary.stop),
        questions=_questions(contents, bounds, starts),
        hashes=vocabulary.hashes,
        sizes=np.where(vocabulary.parts, PART_WORD, 1).astype(np.float32),
        informative=vocabulary.parts | vocabulary.long,
        notices=_notices(each_word(vocabulary.flags), bounds, mended),
        asides={
            kind: np.hstack([spans, *(chunk.asides[kind] + word for chunk, word in placed if kind in chunk.asides)])
            for kind, spans in _marked(contents, bounds, starts).items()
        },
    )


def _marked(contents: Sequence[Content], bounds: Array, starts: Array) -> dict[str, Array]:
    """`Words.asides`, as far as the files themselves mark them."""
    rows: dict[str, list[Array]] = {kind: [] for kind in ASIDES}
    for text, content in enumerate(contents):
        for kind, *span in marked(content) if content.marks else ():
            rows[kind].append(bounds[text] + starts[bounds[text] : bounds[text + 1]].searchsorted(span))
    return {kind: np.array(spans, np.int64).reshape(-1, 2).T for kind, spans in rows.items()}


def _questions(contents: Sequence[Content], bounds: Array, starts: Array) -> Array:
    questions = np.zeros(len(starts), np.uint16)
    for text in {text for text, content in enumerate(contents) for section in content.sections if section.question}:
        own = slice(bounds[text], bounds[text + 1])
        questions[own] = contents[text].questions_at(starts[own].tolist())
    return questions


def _notices(flags: Array, bounds: Array, mended: Respaced) -> list[list[str]]:
    """For each text, the disguises that were undone in it, given the flags of each word."""
    at = np.flatnonzero(flags > 0)
    owners = np.searchsorted(bounds, at, "right") - 1
    found: list[list[str]] = [[] for _ in range(len(bounds) - 1)]
    for flag, code in disguises.NOTICES.items():
        counts = np.bincount(owners[flags[at] & flag > 0])
        for text in np.flatnonzero(counts >= disguises.NOTICE_FROM).tolist():
            found[text].append(Message(code, count=int(counts[text])))
    for text, stretches in mended.items():
        added = sum(end == start for words in stretches for (_, end), (start, _) in pairwise(words))
        if added >= FEWEST_CHANGES:
            found[text].append(Message("matching.run_together", count=added))
    return found
