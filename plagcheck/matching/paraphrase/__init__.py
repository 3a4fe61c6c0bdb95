"""Texts that say the same things in different words. docs/paraphrase.md explains the method."""

from plagcheck.matching.paraphrase.embedding import Embedding, embed
from plagcheck.matching.paraphrase.finder import Rewording, find_rewordings
from plagcheck.matching.paraphrase.model import ModelUnavailable, knows, load_model, model_id

__all__ = ["Embedding", "ModelUnavailable", "Rewording", "embed", "find_rewordings", "knows", "load_model", "model_id"]
