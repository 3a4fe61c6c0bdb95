"""In words, what two students' answers, measurements and pictures have in common."""

from collections.abc import Iterator, Sequence

from plagcheck.answers.sheets import BLANK, UNKNOWN, WRONG
from plagcheck.arrays import Array
from plagcheck.matching.exercises.rows import TELLING, SharedPicture
from plagcheck.matching.exercises.survey import Survey
from plagcheck.matching.results import Passage
from plagcheck.messages import Message


def answer_reasons(survey: Survey, a: int, b: int, weights: Array) -> list[str]:
    """`weights` has each question's."""
    sheets = survey.sheets
    of_a, of_b = sheets.values[a, survey.is_closed], sheets.values[b, survey.is_closed]
    both = (of_a != BLANK) & (of_b != BLANK)
    same = of_a[both & (of_a == of_b)]
    wrong, unusual = same[sheets.marks[same] == WRONG], same[(sheets.marks[same] == UNKNOWN) & ~sheets.commonest[same]]
    reasons: list[str] = [
        *_agreeing("wrong", sheets.counts[wrong] - 2),
        *_agreeing("unusual", sheets.counts[unusual] - 2),
    ]
    if written := int((weights[~survey.is_closed] >= TELLING).sum()):
        reasons.append(Message("answers.written", count=written))
    if len(same) > 1:
        reasons.append(Message("answers.agree", same=len(same), count=int(both.sum())))
    return reasons


def data_reasons(runs: Sequence[Passage], pictures: Sequence[SharedPicture]) -> Iterator[str]:
    if runs:
        numbers, others = sum(run.words for run in runs), max(run.classmates for run in runs)
        if others:
            yield Message("answers.data", numbers=numbers, count=others)
        else:
            yield Message("answers.data_alone", count=numbers)
    if pictures:
        alone = not any(picture.classmates for picture in pictures)
        yield Message("answers.pictures_alone" if alone else "answers.pictures", count=len(pictures))


def _agreeing(code: str, others: Array) -> Iterator[Message]:
    """`others` has, for each answer of one kind that both gave, how many more gave it."""
    if alone := int((others == 0).sum()):
        yield Message(f"answers.{code}_alone", count=len(others), alone=alone)
    elif len(others):
        yield Message(f"answers.{code}", count=len(others))
        if len(others) > 1:
            yield Message("answers.few", rare=int((others == others.min()).sum()), count=int(others.min()))
