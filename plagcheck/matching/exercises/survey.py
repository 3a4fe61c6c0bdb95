"""Look over a whole class once for answers, measurements and pictures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from plagcheck.answers import closed, worksheets
from plagcheck.answers.agreement import Agreement
from plagcheck.answers.chances import chances
from plagcheck.answers.figures import Figures
from plagcheck.answers.measurements import Measurements
from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import BLANK, Given, Sheets, by_question
from plagcheck.answers.worksheets import COMMON, COMMON_FROM
from plagcheck.answers.written import Overlaps, pairs_in
from plagcheck.arrays import Array
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.methods import Comparison
from plagcheck.matching.pairing import pack
from plagcheck.matching.results import Passage
from plagcheck.sections import Content, Mark, Role, Section

EXERCISES = "exercises"  # the name under which a context keeps it
# What more than this share of the class has was handed out or is stock, but a team of four may share in any class.
FEW, TEAM = 0.2, 4
LOOKS_ALIKE = 2  # rough evidence from which a pair gets its exact figure


@dataclass(frozen=True)
class Survey:
    """Numbers alone. With two texts' own words they give that pair's score and evidence."""

    sheets: Sheets
    chances: Array  # for each text and closed question
    overlaps: Overlaps
    measurements: Measurements
    figures: Figures
    asked: Array  # for each text and question, the start and end of its wording in a worksheet; empty for a table
    stride: Array  # what the lower text's number is multiplied by in the parts' `pairs`

    @property
    def choices(self) -> Array:
        return self.sheets.values[:, self.sheets.sorts == Sort.CLOSED]

    @property
    def taken(self) -> Array:
        """For each text, whether it has any answer."""
        return (self.sheets.values != BLANK).any(axis=1)

    def rows(self, pairs: Array, a: Array, b: Array) -> tuple[Array, Array]:
        """Where the rows of each pair begin and end, in a part with those `pairs`."""
        wanted = a.astype(np.int64) * self.stride + b
        return pairs.searchsorted(wanted), pairs.searchsorted(wanted, "right")

    def is_printed(self, passage: Passage) -> bool:
        """Whether a passage is the worksheet itself, which the comparison of prose leaves in when answers are few."""
        return bool(len(self.asked)) and passage.classmates + 2 >= max(COMMON_FROM, COMMON * self.taken.sum())

    def takers(self, question: int) -> list[int]:
        return np.flatnonzero(self.sheets.values[:, question] != BLANK).tolist()

    def wordings(self, text: int, content: Content) -> list[tuple[str, str]]:
        """Each question's wording and key, as one text has them."""
        if len(self.asked):
            return [(" ".join(content.text[start:end].split()), "") for start, end in self.asked[text].tolist()]
        at = {each.start: (each.name or str(each.question), each.key) for each in content.sections}
        return [at.get(start, ("", "")) for start in self.sheets.starts[text].tolist()]

    def saved(self) -> dict[str, Array]:
        flat: dict[str, Array] = {}
        for name, part in vars(self).items():
            own = {"": part} if isinstance(part, np.ndarray) else vars(part)
            flat |= {f"{name}.{key}": array for key, array in own.items()}
        return flat

    @classmethod
    def restore(cls, saved: Mapping[str, Array]) -> Self:
        def part(name: str, kind: Any) -> Any:
            return saved[f"{name}."] if kind is Array else kind(*(saved[f"{name}.{f.name}"] for f in fields(kind)))

        return cls(*(part(field.name, field.type) for field in fields(cls)))


def survey(comparison: Comparison, prose: Corpus) -> tuple[Survey, Array] | None:
    """Also the pairs that may be alike, packed. None for a class of essays."""
    contents, size, words = list(comparison.contents.values()), comparison.class_size, prose.words
    marks = [content.marks for content in (*contents, *comparison.templates)]
    # Among three or fewer, only a template tells what was handed out.
    most = max(TEAM, int(FEW * size)) if size >= 2 * TEAM else max(size // 2, 2 * bool(comparison.templates))
    measurements, figures = Measurements.of(words, prose.aside, marks, size, most), Figures.of(marks, size, most)
    questions = by_question([content.text for content in contents], _answers(comparison, prose))
    sheets = Sheets.of(len(contents), questions)
    if (sheets.sorts == Sort.ESSAY).all():
        if not len(measurements.pairs) and not len(figures.pairs):
            return None
        sheets = Sheets.of(len(contents), questions := [])

    asked = prose.kind.tokenize([Content.of(_wording(given)) for given in questions], words.language)
    sources = [text for text in range(size, len(words.texts)) if not (sheets.values[text : text + 1] != BLANK).any()]
    overlaps = Overlaps.of(sheets, words, _counted(prose, measurements, marks), asked, pairs_in(words, sources))
    found = [np.divmod(part.pairs, len(marks)) for part in (overlaps, measurements, figures)]
    choices = sheets.values[:, sheets.sorts == Sort.CLOSED]
    likely = np.ones(choices.shape, np.float32)
    if choices.size:
        agreement = Agreement(choices)
        likely = chances(choices, sheets.marks, agreement)
        found.append(closed.promising(choices, likely, agreement, LOOKS_ALIKE))
    places = _places_asked(contents, questions)
    whole = Survey(sheets, likely, overlaps, measurements, figures, places, np.array(len(marks)))
    return whole, np.unique(pack(*np.hstack(found)))


def _answers(comparison: Comparison, prose: Corpus) -> list[list[Section]]:
    """Each text's, from its row of a table, or else from its worksheet."""
    own = [[section for section in each.sections if section.question] for each in comparison.contents.values()]
    if any(own):
        return own
    texts = prose.words.texts
    found = worksheets.cut(texts[: len(own)], comparison.class_size, texts[len(own) :])
    tables = (_data_tables(content.text, content.marks) for content in comparison.contents.values())
    return [
        [
            each
            for each in answers
            if not any(2 * (min(each.end, t.end) - max(each.start, t.start)) > each.end - each.start for t in own)
        ]
        for answers, own in zip(found, tables, strict=True)
    ]


def _data_tables(text: str, marks: Sequence[Mark]) -> list[Mark]:
    """Those that are mostly figures, and so are weighed as measurements and not as answers."""
    tables = ((mark, text[mark.start : mark.end]) for mark in marks if mark.role == Role.TABLE)
    return [mark for mark, cells in tables if sum(map(str.isdigit, cells)) > sum(map(str.isalpha, cells))]


def _places_asked(contents: Sequence[Content], questions: Sequence[Sequence[Given]]) -> Array:
    if any(section.question for content in contents for section in content.sections):
        return np.zeros((0, 0, 2), np.int32)
    places = np.zeros((len(contents), len(questions), 2), np.int32)
    for question, given in enumerate(questions):
        for text, _, section in given:
            start = contents[text].text.rfind(section.name, 0, section.start)
            places[text, question] = start, start + len(section.name)
    return places


def _wording(given: Sequence[Given]) -> str:
    """The teacher's words for a question: itself, and its key."""
    return "\n\n".join(Counter((section.name, section.key) for _, _, section in given).most_common(1)[0][0])


def _counted(prose: Corpus, measurements: Measurements, marks: Sequence[Sequence[Mark]]) -> Array:
    """For each word, whether it counts in a written answer: not if it is set aside, or is weighed as a measurement."""
    words, counted = prose.words, prose.aside == 0
    a, b = np.divmod(measurements.pairs, len(marks))
    spans = np.vstack([np.c_[a, measurements.extents[:, :2]], np.c_[b, measurements.extents[:, 2:4]]]).tolist()
    for text, own in enumerate(marks):
        spans += [(text, table.start, table.end) for table in _data_tables(words.texts[text], own)]
    for text, *span in spans:
        first, after = words.starts[words.of(text)].searchsorted(span) + words.bounds[text]
        counted[first:after] = False
    return counted
