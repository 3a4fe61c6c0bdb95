"""The larger model is slow, so what it has read is kept like any other embedding."""

import pytest

from plagcheck import compare
from plagcheck.matching.paraphrase import embedding, finder
from plagcheck.matching.paraphrase.choices import second_model
from tests.support.checks import add_work, check, flagged_names
from tests.support.model import needs_model
from webapp.courses import sample
from webapp.scans.models import KeptEmbedding

REWORDED = sorted(sample.PLANTED["reworded"])
TEXTS = {name: sample.essays()[name] for name in REWORDED}

pytestmark = needs_model


@pytest.fixture(autouse=True)
def every_pair_is_doubtful(monkeypatch):
    monkeypatch.setattr(finder, "DOUBTFUL", (0, 1))


def forbid_embedding(monkeypatch):
    def embed(*_):
        raise AssertionError("A text was embedded again.")

    monkeypatch.setattr(embedding, "embed", embed)


def test_a_report_has_every_embedding_that_the_next_comparison_needs(monkeypatch):
    first = compare(TEXTS)
    assert {name for name, model in first.embeddings if model == second_model().id} == set(REWORDED)

    forbid_embedding(monkeypatch)
    assert compare(TEXTS, embeddings=first.embeddings).pairs[0].as_dict() == first.pairs[0].as_dict()


def test_the_site_keeps_second_opinions_with_their_submissions(assignment, monkeypatch):
    assignment.paraphrase = True
    assignment.save()
    work = add_work(assignment, TEXTS)
    flagged = flagged_names(check(assignment))
    second = KeptEmbedding.objects.filter(model=second_model().id)
    assert {row.submission for row in second} == set(work.values())

    forbid_embedding(monkeypatch)
    scan = check(assignment)
    assert (scan.state, scan.paraphrase_checked, flagged_names(scan)) == ("done", True, flagged)
    assert KeptEmbedding.objects.count() == 4


def test_no_second_opinion_is_asked_of_a_pair_that_its_wording_flags():
    original, reworded = TEXTS.values()
    report = compare({"Ann": original, "Bo": f"{reworded}\n\n{original[:500]}"})

    assert report.pairs[0].flagged and report.pairs[0].reworded
    assert second_model().id not in {model for _, model in report.embeddings}
