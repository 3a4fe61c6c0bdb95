from itertools import combinations

import pytest

from plagcheck import compare
from plagcheck.matching.paraphrase import ModelUnavailable, load_model
from webapp.courses import sample


@pytest.mark.parametrize("paraphrase", [False, True])
def test_just_the_planted_copies_are_found(paraphrase):
    if paraphrase:
        try:
            load_model()
        except ModelUnavailable as reason:
            pytest.skip(str(reason))
    planted = [people for kind, people in sample.PLANTED.items() if paraphrase or kind != "reworded"]

    report = compare(sample.essays(), templates=[sample.handout()], paraphrase=paraphrase)

    flagged = {frozenset((pair.a, pair.b)) for pair in report.pairs if pair.flagged}
    assert flagged == {frozenset(pair) for people in planted for pair in combinations(people, 2)}
