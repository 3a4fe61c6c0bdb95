"""Texts that say the same things in different words, or in another language. docs/paraphrase.md has the method."""

from plagcheck.matching.paraphrase.choices import Choice, main_model, multilingual_model, readers
from plagcheck.matching.paraphrase.embedding import Embedding, embed
from plagcheck.matching.paraphrase.finder import Rewording, find_rewordings
from plagcheck.matching.paraphrase.model import load_model
from plagcheck.matching.paraphrase.runtime import ModelUnavailable
from plagcheck.matching.paraphrase.stage import Stage

__all__ = [
    "Choice",
    "Embedding",
    "ModelUnavailable",
    "Rewording",
    "Stage",
    "embed",
    "find_rewordings",
    "load_model",
    "main_model",
    "multilingual_model",
    "readers",
]
