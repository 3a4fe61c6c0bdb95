"""Passages between two texts that are not part of a class."""

from collections.abc import Sequence

import numpy as np

from plagcheck.arrays import ranges
from plagcheck.matching.aligner import find_runs
from plagcheck.matching.exercises.differences import exercise_differences
from plagcheck.matching.layout import Layout
from plagcheck.matching.programs.differences import code_differences
from plagcheck.matching.results import Passage, Span
from plagcheck.matching.settings import Settings
from plagcheck.matching.survey import survey
from plagcheck.matching.wording import shared_wording
from plagcheck.sections import Content, Given
from plagcheck.text.prose import PROSE

_NOTHING_ASIDE = Settings(set_aside_quotations=False, set_aside_references=False, set_aside_common=False)


def align(a: str, b: str) -> list[Passage]:
    """The passages that two texts share, in the order of `a`. Nothing is set aside."""
    corpus, _ = survey(PROSE, {"a": Content.of(a), "b": Content.of(b)}, 2, [], _NOTHING_ASIDE)
    return shared_wording(corpus, np.array([0]), np.array([1]))[0].passages


def differences(
    a: Given, b: Given, passages: Sequence[Passage], language: str | None = None
) -> tuple[list[Span], list[Span]]:
    """In each text, the words within the copied passages that the other text does not have there."""
    one, other = Content.of(a), Content.of(b)
    in_code = code_differences(one, other, [passage for passage in passages if passage.kind == "code"])
    in_prose = _wording_differences(one.text, other.text, [p for p in passages if p.kind == "wording"], language)
    in_answers = exercise_differences(one.text, other.text, passages)
    return sorted(in_prose[0] + in_code[0] + in_answers[0]), sorted(in_prose[1] + in_code[1] + in_answers[1])


def _wording_differences(
    a: str, b: str, passages: Sequence[Passage], language: str | None
) -> tuple[list[Span], list[Span]]:
    if not passages:
        return [], []
    words = PROSE.tokenize([Content.of(a), Content.of(b)], language)
    layout = Layout.of(words, np.zeros(len(words.terms), np.uint8), np.array([0]), np.array([1]), PROSE.calibration)
    found = find_runs(layout)
    spans = [(p.a_start, p.a_end, p.b_start, p.b_end) for p in passages]
    offsets = np.array(spans, np.int64).reshape(-1, 2, 2)
    differs = np.zeros(len(words.terms), bool)
    for text in (0, 1):
        first, last = words.starts[words.of(text)].searchsorted(offsets[:, text].T) + words.bounds[text]
        differs[ranges(first, last - first)] = True
    differs[found.i] = differs[found.j] = False
    in_a, in_b = (np.flatnonzero(differs & (words.owners == text)) for text in (0, 1))
    return words.spans(in_a), words.spans(in_b)
