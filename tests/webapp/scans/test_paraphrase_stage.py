import json
import re
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from plagcheck.checks import assembly
from tests.support.checks import add_work, check, flagged_names, run_jobs
from tests.support.essays import PLANTED, class_texts, essay
from tests.support.model import needs_model
from tests.support.pages import parse, texts
from tests.support.reports import pdf_text
from webapp.courses import sample
from webapp.courses.models import Document, Kind
from webapp.jobs import queue, running
from webapp.mail.models import Email
from webapp.scans.models import KeptEmbedding, ScanData
from webapp.scans.pipeline import embeddings, stages, start_check

REWORDED = sorted(sample.PLANTED["reworded"])


@pytest.fixture
def assignment(assignment):
    assignment.paraphrase = True
    assignment.save()
    return assignment


def wording_report(assignment):
    scan = start_check(assignment, None)
    while not scan.is_current:
        running.perform(queue.claim("test"))
        scan.refresh_from_db()
    return scan


@needs_model
def test_paraphrase_follows_wording_and_is_kept_for_the_next_check(assignment, monkeypatch):
    work = add_work(assignment, sample.essays())
    add_work(assignment, {"Task": sample.handout()}, Kind.TEMPLATE)

    scan = wording_report(assignment)
    assert (scan.state, scan.stage, scan.total) == ("running", "embedding", len(work))
    assert sorted(sample.PLANTED["copy"]) in flagged_names(scan)
    assert not Email.objects.exists()

    run_jobs()
    scan.refresh_from_db()
    assert (scan.state, scan.paraphrase_checked, Email.objects.count()) == ("done", True, 1)
    assert scan.pairs.between(*(work[name].pk for name in REWORDED)).get(flagged=True).paraphrase

    embedded, embed = [], embeddings.in_time

    def noting(stage, given, progress):
        embedded.extend(work.text for work in given.works.values())
        return embed(stage, given, progress)

    monkeypatch.setattr(embeddings, "in_time", noting)
    add_work(assignment, {"Late": essay("late", 60)})
    Document.objects.filter(submission=work[sample.PLANTED["paragraph"][0]]).update(text=essay("new", 60))

    assert REWORDED in flagged_names(wording_report(assignment))  # not dropped while the new work is embedded
    run_jobs()
    assert sorted(embedded) == sorted([essay("late", 60), essay("new", 60)])
    assert REWORDED in flagged_names(assignment.scans.current().get(state="done"))


@pytest.fixture
def comparisons(monkeypatch):
    """The size of the class at each comparison of wording."""
    sizes, run = [], stages.report_in_time

    def noting(stage, given, *rest, **options):
        if stage is assembly.compare_wording:
            sizes.append(len(given.readable))
        return run(stage, given, *rest, **options)

    monkeypatch.setattr(stages, "report_in_time", noting)
    return sizes


@needs_model
def test_paraphrase_adds_to_the_wording_report_and_writes_only_what_changes(assignment, comparisons):
    work = add_work(assignment, sample.essays())
    scan = wording_report(assignment)
    reworded = {work[name].pk for name in REWORDED}
    copy = scan.pairs.between(*(work[name].pk for name in sample.PLANTED["copy"]))
    before = copy.values().get()

    with CaptureQueriesContext(connection) as queries:
        run_jobs()

    written = [query["sql"] for query in queries if query["sql"].startswith('INSERT INTO "scans_result"')]
    assert {int(pk) for pk in re.findall(rf"\(\d+, {scan.pk}, (\d+),", " ".join(written))} == reworded
    assert (comparisons, copy.values().get()) == ([len(work)], before)
    assert list(scan.pairs.order_by("rank").values_list("rank", flat=True)) == list(range(1, scan.pairs.count() + 1))
    assert ScanData.objects.get().wording == {}


def test_a_text_that_changes_between_the_stages_is_compared_again(assignment, comparisons, monkeypatch, tmp_path):
    monkeypatch.setenv("PLAGCHECK_MODEL", str(tmp_path))
    work = add_work(assignment, class_texts())
    scan = wording_report(assignment)
    work["Student 7"].documents.update(text=work["Student 8"].text)

    run_jobs()

    assert (comparisons, flagged_names(scan)) == ([8, 8], [*PLANTED, ["Student 7", "Student 8"]])


@pytest.mark.parametrize("variable", ["PLAGCHECK_MODEL", "PLAGCHECK_MODEL_LANGUAGES"])
def test_without_a_model_for_the_class_the_report_says_so(assignment, monkeypatch, tmp_path, variable):
    monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("PLAGCHECK_MODEL_MULTILINGUAL", str(tmp_path))
    add_work(assignment, class_texts())

    scan = check(assignment)

    assert (scan.state, scan.paraphrase_checked, flagged_names(scan)) == ("done", False, PLANTED)
    assert "paraphrase" in " ".join(scan.notices).lower()
    assert not KeptEmbedding.objects.exists()


@needs_model
def test_a_translated_late_hand_in_is_found_and_each_model_reads_a_text_once(assignment):
    path = Path(__file__).parents[3] / "benchmarks/samples/other_languages.json"
    spanish = json.loads(path.read_text(encoding="utf-8"))[0]
    original = spanish["in_english"][0]
    add_work(assignment, {"Ann": original["text"], "Bo": spanish["english_essays"][0]})
    check(assignment)
    english = set(KeptEmbedding.objects.values_list("pk", flat=True))
    add_work(assignment, {"Carmen": spanish["essays"][original["of"]]})

    assert flagged_names(check(assignment)) == [["Ann", "Carmen"]]
    assert len(english) == 2 and KeptEmbedding.objects.exclude(pk__in=english).count() == 3
    assert KeptEmbedding.objects.count() == 5


@needs_model
def test_a_translation_is_called_one_and_has_its_sentences_side_by_side(client, teacher, assignment):
    path = Path(__file__).parents[3] / "benchmarks/samples/other_languages.json"
    spanish = json.loads(path.read_text(encoding="utf-8"))[0]
    original = spanish["in_english"][0]
    work = {"Ann": original["text"], "Bo": spanish["english_essays"][0], "Carmen": spanish["essays"][original["of"]]}
    add_work(assignment, work)
    pair = check(assignment).pairs.get(flagged=True)
    client.force_login(teacher)

    assert texts(parse(client.get(assignment.get_absolute_url())), ".entry .badge") == ["Translation"]
    page = parse(client.get(pair.get_absolute_url()))
    assert "Translation" in texts(page, ".summary .badge")
    english, translated = texts(page, ".passages li:first-child .prose")
    assert english in work["Ann"] and translated in work["Carmen"]
    case_file = pdf_text(client.get(reverse("exports:case_file", args=[pair.a_id, pair.b_id])).getvalue())
    assert "Reads as a translation" in case_file and "in other words" not in case_file


@needs_model
def test_work_that_is_too_short_to_compare_calls_for_no_model(assignment):
    add_work(
        assignment, {"Ann": essay("ann", 60), "Bo": essay("bo", 60), "Carmen": "Perdón, mañana entrego mi trabajo."}
    )

    check(assignment)

    assert sorted(KeptEmbedding.objects.values_list("submission__name", flat=True)) == ["Ann", "Bo"]
