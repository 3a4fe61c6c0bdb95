"""What explains shared wording explains a rewording too."""

import pytest

from plagcheck.matching.context import Context
from plagcheck.matching.origins import Origins
from plagcheck.matching.paraphrase import Rewording
from plagcheck.matching.reopening import open_pairs
from plagcheck.matching.results import Passage
from plagcheck.matching.retelling import discounted
from plagcheck.sections import PROSE
from tests.support.engine import honest, wording
from tests.support.essays import essay, stock_essay

CLASSES = {
    "nothing": ({"a": essay("a"), "b": essay("b")}, {}),
    "one origin": ({name: stock_essay(name) for name in "abcdef"}, {}),
    "the task": ({name: f"{essay('task', 14)} {essay(name)}" for name in "ab"}, {}),
    "a reading": ({name: f"{essay(name)} “{essay('reading', 14)}”" for name in "abcdef"}, {}),
    "a source": ({name: f"{essay('site', 140)} {essay(name)}" for name in "ab"}, {"site": essay("site", 140)}),
}


@pytest.mark.parametrize(
    ("cause", "score", "flagged"),
    [
        ("nothing", 0.55, True),
        ("one origin", 0.9, False),
        ("one origin", 0.97, True),
        ("the task", 0.7, False),
        ("the task", 0.8, True),
        ("a reading", 0.85, False),
        ("a reading", 0.97, True),
        ("a source", 1, False),
    ],
)
def test_a_rewording_must_be_stronger_than_what_explains_it(cause, score, flagged):
    texts, sources = CLASSES[cause]
    context = Context.from_bytes(wording(texts | honest(4), sources=sources).context())
    origins = Origins.restore(context.kinds[PROSE], range(len(context.names)))
    pairs = {("a", "b"): open_pairs(context, texts, [("a", "b")])[0]}
    found = {
        ("a", "b"): Rewording(
            0, 1, score, [Passage(400, 500, 400, 500, kind="paraphrase")], "", True, lambda shared: None
        )
    }
    assert (discounted(found, pairs, origins, context)["a", "b"].score >= 0.5) == flagged
