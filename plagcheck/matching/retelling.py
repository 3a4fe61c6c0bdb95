"""Two texts that retell one source, or come from one outside origin, say the same things without copying."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from plagcheck.matching.context import Context
from plagcheck.matching.origins import Origins
from plagcheck.matching.paraphrase import Rewording
from plagcheck.matching.results import Pair, Span
from plagcheck.matching.scoring import by_class_size
from plagcheck.sections import PROSE

Names = tuple[str, str]

BEYOND_ALIKE = 0.95  # between two stock texts, only a rewording that follows sentence by sentence scores this
BEYOND_READING = 0.9  # the same, in a class that retells a reading which was not uploaded
READING_MISSING = 0.09, 0.2  # the `Corpus.quoting` of such a class, if it is small and if it is large
BEYOND_TASK, OPENING = 0.75, 300  # the same, when wording that the two share begins within so many characters
TASK_SENTENCES = 6  # the most that restating a task, in an opening and a conclusion, makes alike
EXPLAINED = 0.5  # what an explained rewording's score is multiplied by, which keeps it below a flag


def discounted(
    found: Mapping[Names, Rewording], pairs: Mapping[Names, Pair], origins: Origins, context: Context
) -> dict[Names, Rewording]:
    """The rewordings, with lower scores for those between classmates that something else explains.

    `pairs` has what their wording showed.
    """
    numbers, class_size = context.numbers, context.class_size
    retold = context.kinds[PROSE]["quoting"] >= by_class_size(class_size, READING_MISSING)
    sourced: dict[int, list[Span]] = defaultdict(list)
    for text, start, end in origins.sourced.tolist():
        sourced[text].append((start, end))
    for (a, b), rewording in found.items():
        if numbers[b] >= class_size and rewording.score >= 0.5:
            sourced[numbers[a]] += [(passage.a_start, passage.a_end) for passage in rewording.passages]

    def explained(a: int, b: int, rewording: Rewording) -> bool:
        if b >= class_size:
            return False
        if origins.stock[a] and origins.stock[b] and rewording.score < BEYOND_ALIKE:
            return True
        if retold and rewording.score < BEYOND_READING:
            return True
        few = len(rewording.passages) <= TASK_SENTENCES
        if few and 0.5 <= rewording.score < BEYOND_TASK and _restate_task(pairs[context.names[a], context.names[b]]):
            return True
        from_sources = sum(
            _within(p.a_start, p.a_end, sourced[a]) and _within(p.b_start, p.b_end, sourced[b])
            for p in rewording.passages
        )
        return 2 * from_sources > len(rewording.passages)

    return {
        (a, b): replace(each, score=EXPLAINED * min(each.score, BEYOND_ALIKE))
        if explained(numbers[a], numbers[b], each)
        else each
        for (a, b), each in found.items()
    }


def _restate_task(pair: Pair) -> bool:
    return not pair.flagged and any(min(each.a_start, each.b_start) < OPENING for each in pair.passages)


def _within(start: int, end: int, spans: Sequence[Span]) -> bool:
    return any(first <= (start + end) / 2 < last for first, last in spans)
