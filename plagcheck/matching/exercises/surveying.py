"""Look over a whole class once for answers, measurements and pictures."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from plagcheck.answers import closed, worksheets
from plagcheck.answers.agreement import Agreement
from plagcheck.answers.chances import chances
from plagcheck.answers.figures import Figures
from plagcheck.answers.measurements import Measurements
from plagcheck.answers.overlaps import Overlaps, pairs_in
from plagcheck.answers.questions import Sort
from plagcheck.answers.sheets import BLANK, Given, Sheets, by_question
from plagcheck.arrays import Array
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.exercises.spans import is_mostly_in
from plagcheck.matching.exercises.survey import Survey
from plagcheck.matching.methods import Comparison
from plagcheck.matching.pairing import pack, unpack
from plagcheck.matching.results import Span
from plagcheck.matching.writers import writers
from plagcheck.sections import Content, Mark, Role, Section

# What more than this share of the class has was handed out or is stock, but a team of four may share in any class.
FEW, TEAM = 0.2, 4
SAMPLE = 50  # answers from which the usual wording of their question is taken
LOOKS_ALIKE = 2  # rough evidence from which a pair gets its exact figure


def survey_class(comparison: Comparison, prose: Corpus) -> tuple[Survey, Array] | None:
    """Also the pairs that may be alike, packed. None for a class of essays."""
    contents, size, words = list(comparison.contents.values()), comparison.class_size, prose.words
    marks = [content.marks for content in (*contents, *comparison.templates)]
    wrote = int(writers(words, size)[:size].sum())
    # Among three or fewer, only a template tells what was handed out.
    most = max(TEAM, int(FEW * wrote)) if wrote >= 2 * TEAM else max(wrote // 2, 2 * bool(comparison.templates))
    measurements, figures = Measurements.of(words, prose.aside, marks, size, most), Figures.of(marks, size, most)
    in_tables = [[section for section in content.sections if section.question] for content in contents]
    answers = in_tables if any(in_tables) else _in_worksheets(contents, size, words.texts)
    questions = by_question([content.text for content in contents], answers) if any(answers) else []
    sheets = Sheets.of(len(contents), questions)
    if (sheets.sorts == Sort.ESSAY).all():
        if not len(measurements.pairs) and not len(figures.pairs):
            return None
        sheets = Sheets.of(len(contents), questions := [])

    asked = prose.kind.tokenize([Content.of(_teachers_words(given)) for given in questions], words.language)
    sources = [text for text in range(size, len(words.texts)) if not sheets.taken[text : text + 1].any()]
    overlaps = Overlaps.of(sheets, words, _counted(prose, measurements, marks), asked, pairs_in(words, sources))
    likely, choosing_alike = _chances(sheets)
    places = np.zeros((0, 0, 2), np.int32) if any(in_tables) else _places_asked(contents, questions)
    students = np.array(sheets.taken[:size].sum() or wrote)
    alike = np.concatenate([overlaps.pairs, measurements.pairs, figures.pairs, choosing_alike])
    return Survey(sheets, likely, overlaps, measurements, figures, places, students), np.unique(alike)


def _chances(sheets: Sheets) -> tuple[Array, Array]:
    """Of each text's answer to each closed question, and the pairs that agree most on those."""
    choices = sheets.values[:, sheets.sorts == Sort.CLOSED]
    likely, takers = np.ones(choices.shape, np.float32), np.flatnonzero((choices != BLANK).any(axis=1))
    if not len(takers):
        return likely, np.zeros(0, np.int64)
    agreement = Agreement(choices := choices[takers])
    likely[takers] = chances(choices, sheets.marks, agreement)
    a, b = closed.promising(choices, likely[takers], agreement, LOOKS_ALIKE)
    return likely, pack(takers[a], takers[b])


def _in_worksheets(contents: Sequence[Content], class_size: int, prose: Sequence[str]) -> list[list[Section]]:
    """Each text's answers, but for its tables of data. `prose` is that of each text, and then of each template."""
    found = worksheets.cut(prose[: len(contents)], class_size, prose[len(contents) :])
    for answers, content in zip(found, contents, strict=True):
        if answers:
            tables = _data_tables(content.text, content.marks)
            answers[:] = [each for each in answers if not is_mostly_in(each.start, each.end, tables)]
    return found


def _data_tables(text: str, marks: Sequence[Mark]) -> list[Span]:
    """Those that are mostly figures, and so are weighed as measurements and not as answers."""
    tables = (((mark.start, mark.end), text[mark.start : mark.end]) for mark in marks if mark.role == Role.TABLE)
    return [span for span, cells in tables if sum(map(str.isdigit, cells)) > sum(map(str.isalpha, cells))]


def _places_asked(contents: Sequence[Content], questions: Sequence[Sequence[Given]]) -> Array:
    """Where each worksheet has the wording of each question."""
    places = np.zeros((len(contents), len(questions), 2), np.int32)
    for question, given in enumerate(questions):
        for text, _, section in given:
            start = contents[text].text.rfind(section.name, 0, section.start)
            places[text, question] = start, start + len(section.name)
    return places


def _teachers_words(given: Sequence[Given]) -> str:
    """A question, and its key."""
    return "\n\n".join(Counter([(section.name, section.key) for _, _, section in given[:SAMPLE]]).most_common(1)[0][0])


def _counted(prose: Corpus, measurements: Measurements, marks: Sequence[Sequence[Mark]]) -> Array:
    """For each word, whether it counts in a written answer: not if it is set aside, or is weighed as a measurement."""
    words, counted = prose.words, prose.aside == 0
    a, b = unpack(measurements.pairs)
    spans = np.vstack([np.c_[a, measurements.extents[:, :2]], np.c_[b, measurements.extents[:, 2:4]]]).tolist()
    for text, own in enumerate(marks):
        spans += [(text, *table) for table in _data_tables(words.texts[text], own)]
    for text, *span in spans:
        first, after = words.starts[words.of(text)].searchsorted(span) + words.bounds[text]
        counted[first:after] = False
    return counted
