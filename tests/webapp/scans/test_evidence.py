"""What a report stores of its pairs, and what it works out when somebody looks."""

import json

import pytest

from plagcheck import compare
from plagcheck.checks.saving import NewerFormat
from plagcheck.messages import code_of
from tests.support.checks import add_work, check, class_texts, essay
from webapp.courses.models import Kind
from webapp.scans import evidence
from webapp.scans.exports.files import export_scan


@pytest.fixture
def report(client, scan, teacher):
    client.force_login(teacher)
    return lambda **query: client.get(scan.get_absolute_url(), query)


def test_only_flagged_pairs_store_evidence_and_the_rest_get_the_engines(scan):
    pairs = list(scan.pairs.select_related("a", "b").order_by("rank"))
    assert {(pair.flagged, bool(pair.evidence)) for pair in pairs} == {(True, True), (False, False)}

    evidence.explain(scan, pairs)

    expected = [(pair.a, pair.b, pair.evidence) for pair in compare(class_texts(), paraphrase=False).pairs]
    assert [(pair.a.name, pair.b.name, pair.as_match().evidence) for pair in pairs] == expected


def test_the_closest_pairs_show_and_can_be_searched_by_their_terms(scan, report):
    term = report(show="near").context["cards"][-1]["terms"][0]["term"]

    cards = report(show="near", q=term, sort="share").context["cards"]

    assert 0 < len(cards) < scan.pairs.filter(flagged=False).count()
    assert all(card["pair"]["share_of_a"] is not None for card in cards)


def test_no_figures_are_made_up_for_a_text_that_has_changed(scan, report):
    scan.assignment.submissions.get(name="Student 8").documents.update(text=essay("new"))

    exported = json.loads(export_scan(scan, "json").content)

    assert "Student 8" not in {pair[side] for pair in exported["pairs"] for side in "ab"}
    assert "Some work has changed" in exported["notices"][0]
    assert "After the next check" in report(show="near").text
    assert report(score=0.01, cosine=0.01).status_code == 200


def test_a_threshold_that_flags_the_same_pairs_gives_the_same_groups(scan, report):
    add_work(scan.assignment, {"Ann": essay("leak"), "Bo": essay("leak")})
    add_work(scan.assignment, {"Leak": essay("leak")}, Kind.SOURCE)
    check(scan.assignment)

    kept, moved = ([card["entry"].members for card in report(score=score).context["cards"]] for score in (0.5, 0.51))

    assert kept == moved
    assert sorted(map(len, kept)) == [2, 2, 2, 3]


def test_what_is_stored_has_codes_and_versions(scan):
    add_work(scan.assignment, {"Brief": "Yes, I agree."})
    scan = check(scan.assignment)
    pair = scan.pairs.get(rank=1)

    assert code_of(scan.results.get(status="too short").reason) == "checks.too_short"
    assert code_of(pair.reasons[0])
    assert (scan.options["version"], scan.assignment.settings, pair.evidence["version"]) == (1, scan.settings, 1)
    pair.evidence["version"] = 2
    with pytest.raises(NewerFormat):
        pair.as_match()
