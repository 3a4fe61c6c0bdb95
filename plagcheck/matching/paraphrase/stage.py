"""The paraphrase stage for a class in any languages: rewordings within each language, and translations between them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from plagcheck.matching.paraphrase.choices import Choice, main_model, multilingual_model, readers
from plagcheck.matching.paraphrase.embedding import Embedding, Shelf
from plagcheck.matching.paraphrase.finder import Rewording, find_rewordings
from plagcheck.matching.paraphrase.parts import split_parts
from plagcheck.matching.paraphrase.runtime import ModelUnavailable
from plagcheck.matching.paraphrase.shortlist import Allowed
from plagcheck.matching.paraphrase.translation import find_translations
from plagcheck.matching.results import Span
from plagcheck.messages import Message
from plagcheck.sections import PROSE, Content


class Outcome(NamedTuple):
    found: list[Rewording]
    checked: bool  # for any of the texts
    notices: list[str]  # about those for which it was not


@dataclass(frozen=True)
class Stage:
    """The texts are the class and then the sources. `find_rewordings` says what the other fields are."""

    texts: Sequence[Content]
    languages: Sequence[str]
    set_aside: Sequence[Sequence[Span]]
    class_size: int
    allowed: Allowed
    copied: Sequence[tuple[int, int]]
    templates: Sequence[str]
    shelf: Shelf

    def run(self, progress: Callable[[int, int], None] | None) -> Outcome:
        found: list[Rewording] = []
        notices, checked = list(self._unknown_languages()), False
        for model, own in readers(self.languages).items():
            try:
                embedded = self.shelf.embed([(text, self.texts[text].text_of(PROSE)) for text in own], model, progress)
                found += self._find(model, dict(zip(own, embedded, strict=True)))
                checked = True
            except ModelUnavailable as error:
                code = "matching.no_model" if model == main_model() else "matching.no_multilingual_model"
                notices.append(Message(code, cause=error.args[0]))
        return Outcome(found, checked, notices)

    def _unknown_languages(self) -> Iterator[str]:
        models, counts = (main_model(), multilingual_model()), Counter(self.languages)
        if count := sum(counts[language] for language in counts if not any(each.knows(language) for each in models)):
            yield Message("matching.unknown_language" if count == len(self.texts) else "matching.unread", count=count)

    def _find(self, model: Choice, embedded: dict[int, Embedding]) -> list[Rewording]:
        main = main_model()
        if model == main:
            return self._rewordings(model, embedded)
        found = []
        for language in sorted({self.languages[text] for text in embedded}):
            if not main.knows(language):
                found += self._rewordings(
                    model, {n: each for n, each in embedded.items() if self.languages[n] == language}
                )
        # By content, so that neither names nor order can break a tie.
        order = sorted(embedded, key=lambda text: embedded[text].digest)
        parts = [
            part for n in order for part in split_parts(n, self.texts[n], embedded[n], self.set_aside[n], fewest=1)
        ]
        return found + find_translations(parts, self.languages, self.class_size, self.allowed)

    def _rewordings(self, model: Choice, embedded: dict[int, Embedding]) -> list[Rewording]:
        embeddings = [embedded.get(text) for text in range(len(self.texts))]
        about = self.set_aside, self.class_size, self.allowed, self.copied, self.templates
        return find_rewordings(self.texts, embeddings, *about, model, self.shelf)
