"""Find, download and run the sentence model. Its libraries load on first use, so other work never waits for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from plagcheck.arrays import Array, at_once
from plagcheck.matching.paraphrase.choices import CHECKPOINT, Choice, is_default_file, main_model
from plagcheck.matching.paraphrase.runtime import (
    ModelUnavailable,
    is_there,
    kept_graph,
    kept_path,
    require_runtime,
    session,
)
from plagcheck.matching.paraphrase.vectors import unit
from plagcheck.messages import Message

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

MOST_TOKENS = 128  # of one sentence
PHRASE_TOKENS = 9  # shorter phrases follow a merged or split sentence better, and cost more to keep and compare
BATCH_TOKENS = 500  # more would not fit the processor's cache
HUB_TIMEOUT = 10  # seconds that a site behind a silent firewall waits before it goes on without the model


@dataclass(frozen=True)
class Model:
    tokenizer: "CompiledTokenizer"
    session: "InferenceSession"
    batch_tokens: int  # that it reads in one run

    def tokens(self, sentence: str) -> list[int]:
        """With the marks for start and end."""
        return self.tokenizer.encode(sentence.encode(errors="replace").decode()).ids  # it refuses half a surrogate pair

    def token_vectors(self, sentences: Sequence[list[int]]) -> Array:
        """A vector for each token, as it is meant in its sentence. The sentences are of one length."""
        ids = np.array(sentences, np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self.session.run(None, {wanted.name: inputs[wanted.name] for wanted in self.session.get_inputs()})[0]
        return output.reshape(*ids.shape, -1)

    def phrase_vectors(self, sentences: Sequence[list[int]]) -> Array:
        """For each sentence, a row of 8-bit numbers for each phrase: the direction of the sum of its tokens."""
        sums = _phrases(len(sentences[0])) @ unit(self.token_vectors(sentences))
        return np.rint(127 * sums / np.abs(sums).max(axis=-1, keepdims=True).clip(1e-9)).astype(np.int8)

    @cached_property
    def dimensions(self) -> int:
        return self.phrase_vectors([self.tokens("Any sentence will do.")]).shape[-1]


@cache
def _phrases(tokens: int) -> Array:
    """A row for each phrase of a sentence, with ones at its tokens. They are of about equal length."""
    first, words = (1, tokens - 2) if tokens > 2 else (0, tokens)  # without the marks for start and end
    count = max(1, round(words / PHRASE_TOKENS))
    bounds = first + np.arange(count + 1)[:, None] * words // count
    return ((bounds[:-1] <= np.arange(tokens)) & (np.arange(tokens) < bounds[1:])).astype(np.float32)


def load_model(choice: Choice | None = None) -> Model:
    """The main model unless another is chosen, downloaded if it is not on this machine. Raises ModelUnavailable."""
    return _load(choice or main_model())


@lru_cache(maxsize=3)
def _load(choice: Choice) -> Model:
    require_runtime()
    tokenizer_path, model_path = _find(choice, "tokenizer.json"), _find(choice, choice.file)
    config_path = _find(choice, "config.json") if choice.file == CHECKPOINT else None
    try:
        # Another's graph may round its numbers by the whole batch, and then one sentence would change another.
        is_own = config_path or is_there(kept_path(choice.id)) or is_default_file(model_path)
        graph = kept_graph(choice.id, partial(_own_graph, model_path, config_path)) if is_own else model_path
        tokenizer, running = at_once(partial(_tokenizer, tokenizer_path), partial(session, graph))
        model = Model(tokenizer, running, BATCH_TOKENS if is_own else 1)
        _ = model.dimensions  # a model of the wrong kind fails here, and not in the middle of a check
    except Exception as error:  # neither library has a base class for its errors
        raise ModelUnavailable(Message("matching.not_a_model", name=choice.name)) from error
    return model


def _tokenizer(path: Path) -> "CompiledTokenizer":
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
    return tokenizer.compile()


def _own_graph(model_path: Path, config_path: Path | None) -> bytes:
    from plagcheck.matching.paraphrase.checkpoint import Checkpoint
    from plagcheck.matching.paraphrase.minilm import MiniLM

    return (Checkpoint(config_path, model_path) if config_path else MiniLM(model_path)).serialized(MOST_TOKENS)


def _find(choice: Choice, file: str) -> Path:
    if Path(choice.name).is_dir() or Path(choice.name).is_absolute():
        if not Path(choice.name, file).is_file():
            raise ModelUnavailable(Message("matching.not_in_model_folder", name=choice.name, file=file))
        return Path(choice.name, file)

    import huggingface_hub as hub
    from huggingface_hub.constants import HF_HUB_CACHE

    # Where the cache has a pinned revision. Asking the hub's library would first load its HTTP client.
    repository = f"models--{choice.name.replace('/', '--')}"
    if is_there(pinned := Path(HF_HUB_CACHE, repository, "snapshots", choice.revision, file)):
        return pinned
    try:
        if isinstance(kept := hub.try_to_load_from_cache(choice.name, file, revision=choice.revision), str):
            return Path(kept)
        # Asked first because the download itself retries for minutes when there is no network.
        hub.get_hf_file_metadata(hub.hf_hub_url(choice.name, file, revision=choice.revision), timeout=HUB_TIMEOUT)
        return Path(hub.hf_hub_download(choice.name, file, revision=choice.revision))
    except Exception as error:  # which HTTP library's errors come through depends on the version
        problem = Message("matching.no_download", name=choice.name, file=file, error=type(error).__name__)
        raise ModelUnavailable(problem) from error
