"""What is kept of a text so that the model reads it only once: its sentences, and a vector for each phrase."""

import hashlib
import os
import struct
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Self

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.paraphrase.choices import Choice, main_model
from plagcheck.matching.paraphrase.model import Model, load_model
from plagcheck.matching.paraphrase.sentences import split_sentences
from plagcheck.text.disguises import may_be_disguised, undisguise

PHRASE_TOKENS = 9  # shorter phrases follow a merged or split sentence better, and cost more to keep and compare
MOST_THREADS = 8
REMEMBERED = 2000  # sentences, so that the questions on every worksheet are read once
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
    made: dict[str, Embedding] = {}
    read = lru_cache(REMEMBERED)(partial(_phrases, model))
    with ThreadPoolExecutor(_threads()) as pool:
        for done, text in enumerate(texts, 1):
            if text not in made:
                made[text] = _embed(text, partial(pool.map, read), model.dimensions, choice.id)
            if progress:
                progress(done, len(texts))
    return [made[text] for text in texts]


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
        self, texts: Mapping[int, str], choice: Choice, progress: Callable[[int, int], None] | None = None
    ) -> dict[int, Embedding]:
        found = dict(zip(texts, embed_missing(list(texts.values()), self._kept, progress, choice), strict=True))
        self.used |= {(number, each.model): each for number, each in found.items()}
        return found


def _embed(text: str, read: Callable[[list[str]], Iterable[Array]], dimensions: int, model: str) -> Embedding:
    spans = split_sentences(text)
    sentences = [" ".join(text[start:end].split()) for start, end in spans]
    if may_be_disguised(text):
        sentences = [undisguise(sentence) for sentence in sentences]
    phrases = list(read(sentences))
    rows = np.array([(*span, len(vectors)) for span, vectors in zip(spans, phrases, strict=True)], np.int32)
    nothing = np.empty((0, dimensions), np.int8)
    return Embedding(model, _digest(text), rows.reshape(-1, 3), np.concatenate([nothing, *phrases]))


def _phrases(model: Model, sentence: str) -> Array:
    """The sentence's tokens, summed in runs of about equal length."""
    tokens = model.encode(sentence)
    tokens = tokens / np.linalg.norm(tokens, axis=1, keepdims=True).clip(1e-9)
    count = max(1, round(len(tokens) / PHRASE_TOKENS))
    sums = np.add.reduceat(tokens, np.arange(count) * len(tokens) // count)
    scaled: Array = np.rint(127 * sums / np.abs(sums).max(axis=1, keepdims=True).clip(1e-9)).astype(np.int8)
    return scaled


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


def _threads() -> int:
    wanted = os.environ.get("PLAGCHECK_MODEL_THREADS", "")
    if wanted.isdecimal() and int(wanted):
        return int(wanted)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_THREADS)
