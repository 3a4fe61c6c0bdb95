"""Find, download and run the sentence model. Its libraries load on first use, so other work never waits for them."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from plagcheck.arrays import Array
from plagcheck.messages import Message

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DEFAULT_FILE = "onnx/model_quantized.onnx"
EMBEDDING_FORMAT = 1  # raise it when sentences are cut or stored differently, so that kept embeddings are made again
MOST_TOKENS = 128  # of one sentence
HUB_TIMEOUT = 10  # seconds that a site behind a silent firewall waits before it goes on without the model


class ModelUnavailable(Exception):
    """The sentence model cannot be had. The message says why."""


@dataclass(frozen=True)
class _Choice:
    name: str  # on Hugging Face, or a folder
    revision: str
    file: str


@dataclass(frozen=True)
class Model:
    tokenizer: "CompiledTokenizer"
    session: "InferenceSession"

    def encode(self, sentence: str) -> Array:
        """A vector for each token, as it is meant in this sentence.

        One sentence to a run: an 8-bit model scales its numbers by the whole batch, and batches are no faster.
        """
        readable = sentence.encode(errors="replace").decode()  # the tokenizer refuses half a surrogate pair
        ids = np.array([self.tokenizer.encode(readable).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self.session.run(None, {wanted.name: inputs[wanted.name] for wanted in self.session.get_inputs()})[0]
        tokens: Array = output.reshape(-1, output.shape[-1]).astype(np.float32, copy=False)
        return tokens[1:-1] if len(tokens) > 2 else tokens  # without the marks for start and end

    @cached_property
    def dimensions(self) -> int:
        return len(self.encode("Any sentence will do.")[0])


def load_model() -> Model:
    """The model that is set, downloaded first if it is not on this machine. Raises ModelUnavailable."""
    return _load(_chosen())


def model_id() -> str:
    """Differs whenever embeddings would. Neither loads the model nor uses the network."""
    choice = _chosen()
    local = Path(choice.name, choice.file)
    size = local.stat().st_size if local.is_file() else 0
    return hashlib.sha256(f"{EMBEDDING_FORMAT} {choice} {size}".encode()).hexdigest()[:16]


def knows(language: str) -> bool:
    """Whether the model reads a language, named like "english"."""
    known = (os.environ.get("PLAGCHECK_MODEL_LANGUAGES") or "english").lower().replace(",", " ").split()
    return "*" in known or language.lower() in known


def _chosen() -> _Choice:
    name = os.environ.get("PLAGCHECK_MODEL") or DEFAULT_MODEL
    revision = os.environ.get("PLAGCHECK_MODEL_REVISION") or (DEFAULT_REVISION if name == DEFAULT_MODEL else "main")
    return _Choice(name, revision, os.environ.get("PLAGCHECK_MODEL_FILE") or DEFAULT_FILE)


@lru_cache(maxsize=2)
def _load(choice: _Choice) -> Model:
    tokenizer_path, model_path = _find(choice, "tokenizer.json"), _find(choice, choice.file)
    try:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(tokenizer_path)
        tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # sentences run side by side instead, which wastes less
        model = Model(tokenizer.compile(), onnxruntime.InferenceSession(model_path, options, ["CPUExecutionProvider"]))
        _ = model.dimensions  # a model of the wrong kind fails here, and not in the middle of a check
    except Exception as error:  # neither library has a base class for its errors
        raise ModelUnavailable(Message("matching.not_a_model", name=choice.name)) from error
    return model


def _find(choice: _Choice, file: str) -> str:
    if Path(choice.name).is_dir() or Path(choice.name).is_absolute():
        if not Path(choice.name, file).is_file():
            raise ModelUnavailable(Message("matching.not_in_model_folder", name=choice.name, file=file))
        return str(Path(choice.name, file))

    import huggingface_hub as hub

    try:
        if isinstance(kept := hub.try_to_load_from_cache(choice.name, file, revision=choice.revision), str):
            return kept
        # Asked first because the download itself retries for minutes when there is no network.
        hub.get_hf_file_metadata(hub.hf_hub_url(choice.name, file, revision=choice.revision), timeout=HUB_TIMEOUT)
        return hub.hf_hub_download(choice.name, file, revision=choice.revision)
    except Exception as error:  # which HTTP library's errors come through depends on the version
        problem = Message("matching.no_download", name=choice.name, file=file, error=type(error).__name__)
        raise ModelUnavailable(problem) from error
