from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from plagcheck.matching.reopening import open_pairs
from plagcheck.matching.settings import Settings
from plagcheck.matching.terms import TermIndex
from tests.support import documents
from tests.support.checks import add_work, check, flagged_names, run_jobs
from tests.support.essays import PLANTED, class_texts, essay, zipped
from webapp.courses import uploads
from webapp.courses.models import Course, Document, Kind, Student
from webapp.jobs import queue, running
from webapp.mail.models import Email
from webapp.review.models import Case
from webapp.scans.models import Pair, Result, Scan, ScanData
from webapp.scans.pipeline import documents as reading_stage
from webapp.scans.rulings import Decision


def upload(assignment, files):
    uploads.add_files(assignment, assignment.created_by, [(name, ContentFile(data)) for name, data in files.items()])


def checked(assignment, files):
    upload(assignment, files)
    run_jobs()
    return assignment.scans.last()


def test_an_upload_becomes_a_report_and_one_email(assignment):
    scan = checked(assignment, {"class.zip": zipped(class_texts(), ".docx", documents.docx)})

    assert (scan.state, scan.is_current, scan.compared_count, scan.flagged_count) == ("done", True, 8, 4)
    assert flagged_names(scan) == PLANTED
    assert [pair.flagged for pair in scan.pairs.order_by("rank")[:5]] == [True] * 4 + [False]
    assert Email.objects.filter(details__scan=scan.pk).count() == 1


def test_stored_offsets_cut_out_the_shared_passage(scan):
    pair = scan.pairs.filter(flagged=True).first()
    passage = max(pair.as_match().passages, key=lambda passage: passage.words)

    assert passage.words > 100
    assert pair.a.text[passage.a_start : passage.a_end] == pair.b.text[passage.b_start : passage.b_end]


def test_results_sum_up_each_submission(scan):
    results = {result.submission.name: result for result in scan.results.all()}

    assert [results[f"Student {n}"].flagged_count for n in (1, 3, 8)] == [1, 2, 0]
    assert [results[f"Student {n}"].group for n in (1, 3, 4, 5, 8)] == [None, 1, 1, 1, None]
    assert scan.pairs.filter(group=1).count() == 3
    assert results["Student 3"].share == pytest.approx(1 / 3, abs=0.05)  # two partners, but the same third of it
    assert results["Student 8"].share == 0
    assert results["Student 1"].fits(results["Student 1"].submission.text)
    assert not results["Student 1"].fits("Another text")


def test_the_stored_context_and_terms_serve_any_submission(scan):
    one, other = scan.assignment.submissions.filter(name__in=["Student 1", "Student 2"])
    texts = {str(each.pk): each.text for each in (one, other)}
    (opened,) = open_pairs(bytes(scan.data.context), texts, [tuple(texts)])

    assert opened.flagged
    assert TermIndex.from_bytes(bytes(scan.data.terms)).search(one.text)[0].document == str(one.pk)


@pytest.mark.parametrize(("size", "flagged"), [(0, 0), (1, 0), (2, 1)])
@pytest.mark.parametrize("paraphrase", [False, True])
def test_the_smallest_classes_get_a_report(assignment, size, flagged, paraphrase, monkeypatch, tmp_path):
    monkeypatch.setenv("PLAGCHECK_MODEL", str(tmp_path))
    assignment.paraphrase = paraphrase
    assignment.save()
    add_work(assignment, dict(list(class_texts().items())[:size]))

    scan = check(assignment)

    assert (scan.state, scan.is_current, scan.compared_count, scan.flagged_count) == ("done", True, size, flagged)


def test_work_that_cannot_be_compared_costs_only_itself(assignment):
    files = {f"{name}.txt": text.encode() for name, text in class_texts().items()}
    scan = checked(assignment, files | {"Locked Out.docx": documents.locked_docx(), "Brief Reply.txt": b"Yes, I agree"})

    left = {result.submission.name: result for result in scan.results.exclude(status="compared")}
    assert (scan.compared_count, scan.not_compared_count, scan.unread_count) == (8, 2, 1)
    assert "password" in left["Locked Out"].reason
    assert "too short" in left["Brief Reply"].reason
    assert flagged_names(scan) == PLANTED


def test_a_submission_past_the_word_limit_is_refused(assignment, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MAX_WORDS", "300")
    add_work(assignment, {"Long": essay(1, 301), "Fits": essay(2, 300)})

    statuses = dict(check(assignment).results.values_list("submission__name", "status"))

    assert statuses == {"Long": "too large", "Fits": "compared"}


def test_a_late_hand_in_reads_only_itself_and_keeps_decisions(assignment, monkeypatch):
    texts = class_texts()
    first = checked(assignment, {"class.zip": zipped(texts)})
    ids = set(first.pairs.filter(flagged=True).values_list("pk", flat=True))
    Case.objects.update(decision=Decision.REFERRED, version=1)
    batches, read = [], reading_stage.read
    monkeypatch.setattr(reading_stage, "read", lambda ids: batches.append(ids) or read(ids))

    second = checked(assignment, {"Student 9.txt": texts["Student 8"].encode()})

    assert batches == [[Document.objects.get(name="Student 9.txt").pk]]
    assert flagged_names(second) == [*PLANTED, ["Student 8", "Student 9"]]
    assert ids < set(second.pairs.filter(flagged=True).values_list("pk", flat=True))
    assert Case.objects.filter(decision=Decision.REFERRED, flagged=True).count() == 4


def test_identical_files_are_noted_on_their_pair(assignment):
    files = {f"Student {n}.docx": documents.docx(essay(n)) for n in range(1, 5)}
    scan = checked(assignment, files | {"Student 5.docx": files["Student 4.docx"]})

    assert [clue.kind for clue in scan.pairs.get(flagged=True).file_clues] == ["identical file"]


def test_a_file_missing_from_the_store_is_read_once_it_is_back(assignment):
    upload(assignment, {"class.zip": zipped(class_texts())})
    running.perform(queue.claim("test"))
    path = Path(Document.objects.get(name="Student 1.txt").file.path)
    away = path.rename(path.with_name("away"))
    run_jobs()
    assert "could not be found" in Result.objects.get(status="unread").reason

    away.rename(path)

    assert flagged_names(check(assignment)) == PLANTED


def test_slow_files_are_read_in_turns(assignment, monkeypatch):
    monkeypatch.setattr(reading_stage, "TURN_SECONDS", 0)

    scan = checked(assignment, {"class.zip": zipped(dict(list(class_texts().items())[:3]))})

    assert (scan.compared_count, flagged_names(scan)) == (3, PLANTED[:1])


def test_a_template_is_set_aside(assignment):
    add_work(assignment, {f"Student {n}": f"{essay('task', 120)}\n\n{essay(n)}" for n in (1, 2)})
    assert check(assignment).flagged_count == 1

    add_work(assignment, {"Task": essay("task", 120)}, Kind.TEMPLATE)
    scan = check(assignment)

    assert (scan.flagged_count, scan.template_count, scan.results.count()) == (0, 1, 2)
    assert {aside.kind for aside in scan.results.first().asides} == {"template"}


def test_sources_are_matched_with_the_class_but_not_with_each_other(assignment):
    add_work(assignment, {"Student 1": essay("leak"), "Student 2": essay(2)})
    add_work(assignment, {"Leak": essay("leak"), "Old A": essay("old"), "Old B": essay("old")}, Kind.SOURCE)

    scan = check(assignment)

    pair = scan.pairs.get(flagged=True)
    assert (pair.a.name, pair.b.name, pair.b_is_source) == ("Student 1", "Leak", True)
    assert (scan.compared_count, scan.source_count) == (2, 3)


def test_earlier_work_is_a_source_for_everybody_but_its_author(assignment):
    last_year = Course.objects.create(name="Last year").assignments.create(name="Essay 1")
    add_work(last_year, {"Repeating": essay("own"), "Graduated": essay("handed down")})
    add_work(assignment, {"Repeating": essay("own"), "Sibling": essay("handed down"), "Honest": essay(3)})
    Student.objects.filter(name="Repeating").update(email="repeating@example.edu")
    assignment.earlier.add(last_year)

    assert flagged_names(check(assignment)) == [["Graduated", "Sibling"]]


def test_the_assignments_settings_are_used_and_recorded(scan):
    scan.assignment.settings = Settings(shortest_passage=12, weighting="counts")
    scan.assignment.save()

    assert check(scan.assignment).settings == Settings(shortest_passage=12, weighting="counts")


def test_old_checks_do_not_pile_up(scan):
    rows = [model.objects.count() for model in (Pair, Result, ScanData)]
    second = check(scan.assignment)
    Scan.objects.filter(pk=scan.pk).update(finished_at=timezone.now() - timedelta(days=31))

    third = check(scan.assignment)

    assert [model.objects.count() for model in (Pair, Result, ScanData)] == rows
    assert list(Scan.objects.order_by("pk")) == [second, third]
    assert list(Scan.objects.current()) == list(Scan.objects.newest()) == [third]


def test_comparing_reads_the_database_a_fixed_number_of_times(course):
    def selects(size):
        assignment = course.assignments.create(name="Essay", paraphrase=False)
        add_work(assignment, class_texts(size))
        with CaptureQueriesContext(connection) as queries:
            check(assignment)
        return sum(query["sql"].startswith("SELECT") for query in queries)

    assert selects(6) == selects(40)
