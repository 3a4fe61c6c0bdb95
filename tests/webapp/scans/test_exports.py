import csv
import io
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support import checks
from tests.support.essays import PLANTED, class_texts, essay
from tests.support.reports import pdf_text
from tests.support.review import case_of, decide
from webapp.audit.models import Action, AuditEntry
from webapp.courses.hiding import alias
from webapp.courses.models import Document, Kind
from webapp.scans.exports import export_case_file, export_scan


@pytest.fixture
def work(scan):
    return {int(each.name.split()[1]): each for each in scan.assignment.submissions.work()}


def case_url(a, b):
    return reverse("exports:case_file", args=[a.pk, b.pk])


def text_of(export):
    is_pdf = export.content.startswith(b"%PDF")
    return pdf_text(export.content) if is_pdf else export.content.decode("utf-8-sig")


def test_json_has_the_pairs_and_groups(scan):
    report = json.loads(export_scan(scan, "json").content)
    assert sorted(sorted((p["a"], p["b"])) for p in report["pairs"] if p["flagged"]) == PLANTED
    assert report["groups"] == [["Student 3", "Student 4", "Student 5"]]
    assert [each["status"] for each in report["submissions"]] == ["compared"] * 8


def test_csv_has_the_decisions(scan, teacher):
    decide(teacher, case_of(scan.assignment))
    rows = csv.DictReader(io.StringIO(text_of(export_scan(scan, "csv"))))
    assert [{row["a"], row["b"]} for row in rows if row["decision"] == "Referred"] == [{"Student 1", "Student 2"}]


@pytest.mark.parametrize("form", ["csv", "json", "pdf"])
def test_a_download_is_an_attachment_for_the_courses_teachers_and_is_logged(client, scan, teacher, stranger, form):
    url = reverse("exports:scan", args=[scan.pk, form])
    client.force_login(stranger)
    assert client.get(url).status_code == 404
    client.force_login(teacher)
    response = client.get(url)
    assert response["Content-Disposition"] == f'attachment; filename="essay-1-report.{form}"'
    assert "no-store" in response["Cache-Control"]
    assert "Student 5" in text_of(response)
    assert AuditEntry.objects.get(action=Action.EXPORT).details == {"format": form}


def test_names_are_hidden_on_request_or_for_the_session(client, assignment, teacher):
    copies = {name: f"{name}\n\n{essay('same')}" for name in ("Mira Okafor", "Wei Chen")}
    mira, wei = checks.add_work(assignment, copies).values()
    scan = checks.check(assignment)
    decide(teacher, case_of(assignment, *copies), note="Mira admits it")
    urls = [case_url(mira, wei), *(reverse("exports:scan", args=[scan.pk, form]) for form in ("csv", "json", "pdf"))]
    client.force_login(teacher)
    responses = [client.get(url, {"names": "hidden"}) for url in urls]
    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    for text in map(text_of, [*responses, client.get(urls[0])]):
        assert alias(mira.pk) in text
        assert not [name for name in ("mira", "okafor", "chen") if name in text.lower()]


def test_a_reviewer_gets_the_case_file_with_its_history_hashes_and_audit_trail(client, work, teacher, reviewer):
    Document.objects.filter(submission=work[1]).update(sha256="ab" * 32)
    decide(teacher, case_of(work[1].assignment), note="Both sat in row three")
    client.force_login(reviewer)
    client.get(case_url(work[1], work[2]))
    text = text_of(client.get(case_url(work[2], work[1])))
    for part in ("Decision: Referred", "Tess Teacher", "row three", "ab" * 32, "Rae Reviewer Exported"):
        assert part in text
    assert client.get(case_url(work[7], work[8])).status_code == 404


def test_a_students_copy_follows_the_order_of_the_link(client, work, teacher):
    client.force_login(teacher)
    text = text_of(client.get(case_url(work[2], work[1]), {"copy": "a"}))
    own, others = (" ".join(work[number].text.split()[:8]) for number in (2, 1))
    assert own in text and others not in text and "Student 1" not in text
    assert client.get(case_url(work[2], work[1]), {"copy": "A"}).status_code == 404


def test_a_pair_outside_the_report_has_a_case_file(scan, work):
    scan.pairs.all().delete()
    assert "not in the latest report" in text_of(export_case_file(scan.assignment, work[1], work[2]))


@pytest.mark.parametrize("change", ["changed", "added late", "too short"])
def test_a_pair_that_was_not_compared_has_both_texts_and_no_figures(scan, work, change):
    other = work[2]
    if change == "changed":
        Document.objects.filter(submission=other).update(text="Lighthouses again.")
    else:
        (other,) = checks.add_work(scan.assignment, {"Wei": "Lighthouses again."}).values()
    if change == "too short":
        checks.check(scan.assignment)
    text = text_of(export_case_file(scan.assignment, work[1], other))
    assert "did not compare these two" in text and "Lighthouses again." in text
    assert "0%" not in text and "not flagged" not in text


def test_offsets_are_not_drawn_on_a_text_that_has_changed(scan, work):
    Document.objects.filter(submission=work[1]).update(text="Replaced entirely. " * 300)
    text = text_of(export_scan(scan))
    assert "has changed since" in text and "Replaced" not in text


def test_a_source_is_marked_as_one(assignment):
    checks.add_work(assignment, {"Mira": essay("leak"), "Wei": essay("own")})
    checks.add_work(assignment, {"Leak": essay("leak")}, kind=Kind.SOURCE)
    text = text_of(export_scan(checks.check(assignment)))
    assert "Leak (source)" in text and "2 0 1 0 compared" in text


def test_queries_do_not_grow_with_the_class(scan):
    def queries(scan):
        with CaptureQueriesContext(connection) as made:
            export_scan(scan, "pdf", hide_names=True)
        return len(made)

    before = queries(scan)
    checks.add_work(scan.assignment, {f"New {name}": text for name, text in class_texts(seed=1).items()})
    assert queries(checks.check(scan.assignment)) <= before
