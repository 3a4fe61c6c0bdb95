"""Which sentence models are set, and which of them reads which language."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from plagcheck.matching.paraphrase import calibration
from plagcheck.text.text_language import NAMES

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DEFAULT_FILE = "onnx/model_quantized.onnx"
DEFAULT_SHA256 = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MULTILINGUAL_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
SECOND_MODEL = "sentence-transformers/all-mpnet-base-v2"
SECOND_REVISION = "e8c3b32edf5434bc2275fc9bab85f82640a19130"
CHECKPOINT = "model.safetensors"
EMBEDDING_FORMAT = 1  # raise it when sentences are cut or stored differently, so that kept embeddings are made again


@dataclass(frozen=True)
class Choice:
    name: str  # on Hugging Face, or a folder
    revision: str
    file: str
    languages: frozenset[str] = field(default=frozenset(), compare=False)  # named like "english"; "*" is all
    fit: calibration.Calibration = field(default=calibration.ENGLISH, compare=False)

    @property
    def id(self) -> str:
        """Differs whenever embeddings would. Neither loads the model nor uses the network."""
        local = Path(self.name, self.file)
        size = local.stat().st_size if local.is_file() else 0
        # Embeddings are stored under a hash of this very text, so its wording must not change.
        described = f"_Choice(name={self.name!r}, revision={self.revision!r}, file={self.file!r})"
        return hashlib.sha256(f"{EMBEDDING_FORMAT} {described} {size}".encode()).hexdigest()[:16]

    def knows(self, language: str) -> bool:
        return not self.languages.isdisjoint((language, "*"))


def main_model() -> Choice:
    name = os.environ.get("PLAGCHECK_MODEL") or DEFAULT_MODEL
    revision = os.environ.get("PLAGCHECK_MODEL_REVISION") or (DEFAULT_REVISION if name == DEFAULT_MODEL else "main")
    languages = (os.environ.get("PLAGCHECK_MODEL_LANGUAGES") or "english").lower().replace(",", " ").split()
    return Choice(name, revision, os.environ.get("PLAGCHECK_MODEL_FILE") or DEFAULT_FILE, frozenset(languages))


def is_default_file(path: Path) -> bool:
    """Also when it was copied to a folder."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == DEFAULT_SHA256


def multilingual_model() -> Choice:
    name = os.environ.get("PLAGCHECK_MODEL_MULTILINGUAL") or MULTILINGUAL_MODEL
    revision = MULTILINGUAL_REVISION if name == MULTILINGUAL_MODEL else "main"
    return Choice(name, revision, CHECKPOINT, frozenset(NAMES.values()), calibration.MULTILINGUAL)


def second_model() -> Choice | None:
    """For a second opinion on English. Whoever has chosen their own main model gets one only by asking for it."""
    name = os.environ.get("PLAGCHECK_MODEL_SECOND") or (SECOND_MODEL if main_model().name == DEFAULT_MODEL else "none")
    return None if name == "none" else Choice(name, SECOND_REVISION if name == SECOND_MODEL else "main", CHECKPOINT)


def readers(languages: Sequence[str]) -> dict[Choice, list[int]]:
    """The texts that each model must read, given their languages.

    The multilingual model is needed only for a language that the main one does not know. It then reads the other texts
    too, since one may be a translation of another.
    """
    main, multilingual = main_model(), multilingual_model()
    wanted = [main]
    if any(multilingual.knows(language) and not main.knows(language) for language in set(languages)):
        wanted.append(multilingual)
    texts = {model: [n for n, language in enumerate(languages) if model.knows(language)] for model in wanted}
    return {model: own for model, own in texts.items() if len(own) > 1}
