import io
from datetime import date, datetime

import openpyxl
import pytest
from django.urls import reverse
from django.utils import timezone

from tests.support.review import case_of, decide, record, seen
from webapp.audit.models import AuditEntry
from webapp.courses.models import Course
from webapp.review import recording, trends
from webapp.review.models import Case
from webapp.review.period import Period
from webapp.scans.rulings import Outcome


def report(client, **query):
    return openpyxl.load_workbook(io.BytesIO(client.get(reverse("review:term_report"), query).content))


def test_a_student_counts_once_however_many_pairs_they_are_in(scan, assignment, reviewer):
    upheld = {"outcome": "upheld", "sanction": "Resubmit"}
    for other in ("Student 4", "Student 5"):
        record(reviewer, decide(reviewer, case_of(assignment, "Student 3", other)), upheld, {"outcome": "dismissed"})
    recording.close(reviewer, seen(decide(reviewer, case_of(assignment))), Outcome.UPHELD)
    counted = trends.count(Period.of())
    for row in (counted.total, counted.steps[-1], counted.courses[0]):
        assert (row["pairs"], row["upheld"]) == (4, 3)
        assert [row[name] for name in trends.STUDENTS] == [5, 5, 2, 0, 1, 2, 1]


def test_both_days_of_a_period_count_whole_in_the_sites_time_zone(scan, settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    times = [(1, 14, 23, 59), (1, 15, 0, 0), (3, 20, 23, 59), (3, 21, 0, 0)]
    for case, at in zip(Case.objects.all(), times, strict=True):
        Case.objects.filter(pk=case.pk).update(created_at=timezone.make_aware(datetime(2021, *at)))
    term = date(2021, 1, 15), date(2021, 3, 20)
    assert [step["pairs"] for step in trends.count(Period.of(*term)).steps] == [1, 0, 1]
    assert Period.of(*reversed(term)) == Period.of(*term)
    assert [step["pairs"] for step in trends.count(Period.of(date(2019, 6, 1), date(2022, 6, 1))).steps] == [0, 0, 4, 0]


@pytest.mark.parametrize("query", [{"since": "0001-01-01", "until": "9999-12-31"}, {"since": "x", "course": "0"}])
def test_any_dates_give_figures(client, scan, reviewer, query):
    client.force_login(reviewer)
    assert client.get(reverse("review:trends"), query).context["total"]["pairs"] == 4
    assert report(client, **query)["Queue"].max_row == 5


@pytest.mark.parametrize("text", ["=1+1", "{=A1}", "https://example.org", "007", "<r><t>é</t></r>", "<r>&</r>", "ليلى"])
def test_the_term_report_keeps_text_as_text(client, scan, assignment, reviewer, text):
    case = record(reviewer, decide(reviewer, case_of(assignment)), {"sanction": text, "response": "Private."})
    Course.objects.update(name=text)
    case.a.students.update(name=text)
    client.force_login(reviewer)
    book = report(client)
    cells = [book["By course"]["A2"], book["Queue"]["B2"], book["Students"]["D2"], book["Students"]["H2"]]
    assert {(cell.value, cell.data_type, cell.hyperlink) for cell in cells} == {(text, "s", None)}
    assert "Private." not in str([list(sheet.values) for sheet in book])


def test_the_term_report_has_the_periods_figures_and_is_logged(client, scan, reviewer):
    client.force_login(reviewer)
    summary = dict(report(client)["Summary"].values)
    assert (summary["Submissions"], summary["Pairs"], summary["Students"]) == (8, 4, 5)
    assert report(client, since="2001-01-01", until="2001-04-01")["Queue"].max_row == 1
    assert AuditEntry.objects.filter(action="export", details__format="term report").count() == 2
