"""Find, download and run the sentence model. Its libraries load on first use, so other work never waits for them."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching.paraphrase.choices import CHECKPOINT, Choice, main_model
from plagcheck.messages import Message

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

MOST_TOKENS = 128  # of one sentence
HUB_TIMEOUT = 10  # seconds that a site behind a silent firewall waits before it goes on without the model


class ModelUnavailable(Exception):
    """The sentence model cannot be had. The message says why."""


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


def load_model(choice: Choice | None = None) -> Model:
    """The main model unless another is chosen, downloaded if it is not on this machine. Raises ModelUnavailable."""
    return _load(choice or main_model())


@lru_cache(maxsize=3)
def _load(choice: Choice) -> Model:
    if not find_spec("onnxruntime"):
        raise ModelUnavailable(Message("matching.no_runtime"))
    tokenizer_path, model_path = _find(choice, "tokenizer.json"), _find(choice, choice.file)
    config_path = _find(choice, "config.json") if choice.file == CHECKPOINT else ""
    try:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(tokenizer_path)
        tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # sentences run side by side instead, which wastes less
        graph = _converted(choice, Path(config_path), Path(model_path)) if config_path else model_path
        model = Model(tokenizer.compile(), onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"]))
        _ = model.dimensions  # a model of the wrong kind fails here, and not in the middle of a check
    except Exception as error:  # neither library has a base class for its errors
        raise ModelUnavailable(Message("matching.not_a_model", name=choice.name)) from error
    return model


def _converted(choice: Choice, config_path: Path, weights_path: Path) -> str | bytes:
    """Converting takes seconds, so the result is kept in Hugging Face's cache if that can be written to."""
    from huggingface_hub.constants import HF_ASSETS_CACHE

    kept = Path(HF_ASSETS_CACHE, "plagcheck", f"{choice.id}.onnx")
    if kept.is_file():
        return str(kept)

    from plagcheck.matching.paraphrase.bert import to_onnx

    graph = to_onnx(config_path, weights_path, MOST_TOKENS)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        draft = kept.with_suffix(f".{uuid4().hex}")
        draft.write_bytes(graph)
        draft.replace(kept)
    return graph


def _find(choice: Choice, file: str) -> str:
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
