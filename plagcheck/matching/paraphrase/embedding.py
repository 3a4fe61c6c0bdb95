"""What is kept of a text so that the model reads it only once: its sentences, and a vector for each phrase."""

import hashlib
import os
import struct
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby
from typing import Self

import numpy as np

from plagcheck.arrays import Array, in_batches
from plagcheck.matching.paraphrase.choices import Choice, main_model
from plagcheck.matching.paraphrase.model import Model, load_model
from plagcheck.matching.paraphrase.sentences import split_sentences
from plagcheck.matching.results import Span
from plagcheck.text.disguises import may_be_disguised, undisguise

MOST_THREADS = 8
BATCH_CHARACTERS = 100_000  # of the texts whose sentences are read together; fewer show progress sooner
_HEADER = struct.Struct("<16s16sIII")  # model id, digest of the text, sentences, phrases, dimensions


@dataclass(frozen=True, eq=False)
class Embedding:
    """Of one text alone: neither the class nor the templates change it."""

    model: str
    digest: bytes
    sentences: Array  # a row for each: start, end, how many phrases it has
    phrases: Array  # a row of 8-bit numbers for each; only its direction counts

    @cached_property
    def first_phrases(self) -> Array:
        """For each sentence, the row of its first phrase."""
        firsts: Array = np.cumsum(self.sentences[:, 2]) - self.sentences[:, 2]
        return firsts

    def to_bytes(self) -> bytes:
        header = _HEADER.pack(self.model.encode(), self.digest, len(self.sentences), *self.phrases.shape)
        return header + self.sentences.astype("<i4").tobytes() + self.phrases.tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises ValueError when the data is not a whole embedding."""
        try:
            model, digest, count, *shape = _HEADER.unpack_from(data)
            sentences = np.frombuffer(data, "<i4", 3 * count, _HEADER.size).reshape(count, 3)
            phrases = np.frombuffer(data, np.int8, offset=_HEADER.size + sentences.nbytes).reshape(shape)
            return cls(model.decode(), digest, sentences, phrases)
        except (struct.error, ValueError) as error:
            raise ValueError("The stored embedding is damaged.") from error


def embed(
    texts: Sequence[str], progress: Callable[[int, int], None] | None = None, choice: Choice | None = None
) -> list[Embedding]:
    """One for each text, by the main model unless another is chosen. `progress` counts texts.

    Raises ModelUnavailable.
    """
    choice = choice or main_model()
    model = load_model(choice)
    made: list[Embedding] = []
    with ThreadPoolExecutor(_threads()) as pool:
        started = (_start(model, pool, some, choice.id) for some in in_batches(texts, len, BATCH_CHARACTERS))
        finish = next(started, None)
        while finish:
            following = next(started, None)  # before waiting, so that the threads never run out of work
            for embedding in finish():
                made.append(embedding)
                if progress:
                    progress(len(made), len(texts))
            finish = following
    return made


def embed_missing(
    texts: Sequence[str], kept: Iterable[Embedding], progress: Callable[[int, int], None] | None, choice: Choice
) -> list[Embedding]:
    """As `embed`, but a text that this model has read before is not read again."""
    model, digests = choice.id, list(map(_digest, texts))
    known = {embedding.digest: embedding for embedding in kept if embedding.model == model}
    if missing := [text for text, digest in zip(texts, digests, strict=True) if digest not in known]:
        known |= {embedding.digest: embedding for embedding in embed(missing, progress, choice)}
    return [known[digest] for digest in digests]


class Shelf:
    """The embeddings of one check: those that it was given, and those that it used, for the next check."""

    def __init__(self, kept: Collection[Embedding] = ()) -> None:
        self._kept = kept
        self.used: dict[tuple[int, str], Embedding] = {}  # by the text's number and the model

    def embed(
        self, texts: Sequence[tuple[int, str]], choice: Choice, progress: Callable[[int, int], None] | None = None
    ) -> list[Embedding]:
        """Each text comes with its number, or that of the text that it is from."""
        found = embed_missing([text for _, text in texts], self._kept, progress, choice)
        self.used |= {(number, each.model): each for (number, _), each in zip(texts, found, strict=True)}
        return found


def _start(model: Model, pool: Executor, texts: list[str], model_id: str) -> Callable[[], list[Embedding]]:
    """Set the pool to read each distinct sentence once. The function that is returned waits for it."""
    sentences = {text: _sentences(text) for text in texts}
    tokens = {words: model.tokens(words) for words in {each for own in sentences.values() for each in own.values()}}
    by_length = groupby(sorted(tokens, key=lambda words: -len(tokens[words])), lambda words: len(tokens[words]))
    batches = [some for _, same in by_length for some in in_batches(same, lambda w: len(tokens[w]), model.batch_tokens)]
    vectors = pool.map(model.phrase_vectors, [[tokens[words] for words in some] for some in batches])

    def embedding(text: str, read: Mapping[str, Array]) -> Embedding:
        rows = np.array([(*span, len(read[words])) for span, words in sentences[text].items()], np.int32)
        phrases = [np.empty((0, model.dimensions), np.int8), *(read[words] for words in sentences[text].values())]
        return Embedding(model_id, _digest(text), rows.reshape(-1, 3), np.concatenate(phrases))

    def finish() -> list[Embedding]:
        read = dict(zip(chain(*batches), chain(*vectors), strict=True))
        return [embedding(text, read) for text in texts]

    return finish


def _sentences(text: str) -> dict[Span, str]:
    """Each one's words, as the model reads them."""
    plain = undisguise if may_be_disguised(text) else str
    return {(start, end): plain(" ".join(text[start:end].split())) for start, end in split_sentences(text)}


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


def _threads() -> int:
    wanted = os.environ.get("PLAGCHECK_MODEL_THREADS", "")
    if wanted.isdecimal() and int(wanted):
        return int(wanted)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_THREADS)
