"""Work of another kind in the same assignment changes no verdict."""

import pytest

from plagcheck.sections import CODE, Content, Section
from tests.support.engine import flagged, honest, wording
from tests.support.essays import essay
from tests.support.exercises import NAMES, choices, copied, sentences, sheets

PROGRAM = "def area(side):\n    return side * side\n"
OTHERS = {
    "choices": sheets(choices(150, 10), "A"),
    "short answers": sheets(sentences(150)),
    "programs": {f"p{n}": Content(PROGRAM, (Section(0, len(PROGRAM), CODE, language="python"),)) for n in range(150)},
    "blanks": {f"b{n}": "" for n in range(150)},
}


@pytest.mark.parametrize("kind", OTHERS)
def test_essays_are_scored_as_if_they_were_alone(kind):
    essays = honest(12)
    for name in ("s00", "s01"):
        essays[name] += " " + essay("phrase", 20)
    alone, mixed = wording(essays).pairs[0], wording(essays | OTHERS[kind]).pairs
    [same] = [pair for pair in mixed if (pair.a, pair.b) == ("s00", "s01")]
    assert (same.score, same.cosine) == pytest.approx((alone.score, alone.cosine), abs=0.01)


@pytest.mark.parametrize("kind", OTHERS)
def test_a_task_that_all_the_essays_repeat_is_still_set_aside(kind):
    essays = {name: f"{text[:700]} {essay('task', 150)} {text[700:]}" for name, text in honest(12).items()}
    assert [pair for pair in flagged(essays | OTHERS[kind]) if pair[0] in essays] == []


def test_a_quiz_is_scored_as_if_it_were_alone():
    quiz = sheets(copied(choices(150, 40)), "A")
    alone, mixed = wording(quiz).pairs[0], wording(quiz | {f"s{n}": essay(n, 30) for n in range(300)}).pairs[0]
    assert (mixed.a, mixed.b, mixed.score) == (*NAMES[:2], pytest.approx(alone.score, abs=0.002))
