"""No text can hold a check up: a stage that runs out of time is stopped, and the work at fault is found."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from plagcheck.checks.assembly import Inputs
from plagcheck.checks.results import COMPARED, Work
from plagcheck.messages import Message
from plagcheck.reading import Limits, ReadError, Status
from plagcheck.stopping import Progress, Stopped, run_within

Given = TypeVar("Given", bound=Inputs)
T = TypeVar("T")
Key = str | int  # of a work, or the place of a template

CHARACTERS = 1_000_000  # for each so many in a check, its time limit is added once more
TRIAL = 0.1  # the share of its time that a part of the class gets, while the fault is looked for
TOO_SLOW = "checks.too_slow"


class AtFault(Exception):
    """A stage ran out of time, and does so with this work even without the rest of the class."""

    def __init__(self, key: Key, work: Work, limit: int) -> None:
        self.key, self.work = key, work
        self.refusal = ReadError(Status.TOO_SLOW, Message(TOO_SLOW, limit=limit))

    def without(self, inputs: Given) -> Given:
        def listed(key: Key, work: Work) -> Work:
            return replace(work, status=self.refusal.status, reason=self.refusal.message) if key == self.key else work

        works = {key: listed(key, work) for key, work in inputs.works.items()}
        return replace(inputs, works=works, templates=[listed(*each) for each in enumerate(inputs.templates)])


class Overdue(Exception):
    """A stage ran out of time, and no work is at fault. The message says what to do."""


def in_time(stage: Callable[[Given, Progress], T], inputs: Given, progress: Progress) -> T:
    """What the stage gives, from a child process. Raises AtFault or Overdue."""
    limit = Limits.from_env().stage_seconds
    with suppress(Stopped):
        return run_within(_seconds(inputs, limit), partial(stage, inputs), progress)

    def is_slow(keys: Sequence[Key], share: float = TRIAL) -> bool:
        progress(Message("checks.finding_fault"), 0, 0)
        part = _only(inputs, keys)
        try:
            run_within(share * _seconds(part, limit), partial(stage, part), lambda *_: None)
        except Exception as error:  # a part of the class may fail where the whole would not
            return isinstance(error, Stopped)
        return False

    everybody = _compared(inputs)
    few = _fewest(is_slow, [], list(everybody))
    if 0 < len(few) <= 2 and is_slow(few, 1):
        # Some steps need two texts. Then the one at fault is slow beside a third too, or else is the longer.
        third = [key for key in everybody if key not in few][:1]
        suspects = [key for key in few if len(few) == 2 and is_slow([key, *third])] or few
        key = max(suspects, key=lambda key: len(everybody[key].text))
        raise AtFault(key, everybody[key], limit)
    raise Overdue(Message("checks.overdue", limit=limit))


def _fewest(is_slow: Callable[[Sequence[Key]], bool], beside: list[Key], keys: list[Key]) -> list[Key]:
    """The fewest of `keys` that are slow together with those `beside`, by halving. It gives up at over two."""
    if len(keys) <= 1:
        return keys
    left, right = keys[: len(keys) // 2], keys[len(keys) // 2 :]
    for half in (left, right):
        if is_slow(beside + half):
            return _fewest(is_slow, beside, half)
    if beside:
        return keys
    right = _fewest(is_slow, left, right)
    return keys if len(right) > 1 else _fewest(is_slow, right, left) + right


def _compared(inputs: Inputs) -> dict[Key, Work]:
    works: list[tuple[Key, Work]] = [*inputs.works.items(), *enumerate(inputs.templates)]
    return {key: work for key, work in works if work.status == COMPARED}


def _only(inputs: Given, keys: Sequence[Key]) -> Given:
    works = {key: inputs.works[key] for key in keys if isinstance(key, str)}
    return replace(inputs, works=works, templates=[inputs.templates[key] for key in keys if isinstance(key, int)])


def _seconds(inputs: Inputs, limit: int) -> float:
    return limit * (1 + sum(len(work.text) for work in _compared(inputs).values()) / CHARACTERS)
