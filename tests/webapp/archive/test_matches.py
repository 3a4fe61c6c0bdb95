import json
import re

import pytest
from django.urls import reverse

from tests.support.api import Caller
from tests.support.checks import add_work, check, essay, flagged_names, run_jobs
from tests.support.pages import parse
from tests.support.reports import pdf_text
from tests.support.review import decide
from tests.webapp.api.test_access import METHODS
from tests.webapp.archive.conftest import HIDDEN, PARAGRAPH
from tests.webapp.test_access import ACCESS, API_ACCESS
from tests.webapp.test_planted_names import shown
from webapp.archive import switches, upkeep
from webapp.archive.models import Match, Release
from webapp.audit.models import AuditEntry
from webapp.courses.models import Course, Student
from webapp.scans.exports import export_case_file
from webapp.scans.models import Pair
from webapp.scans.rulings import Decision

SECRETS = ["Zephyrine", "Quillfeather", "Zoology", "Farthing", "xylograph", essay("before", 90)[:40], "14 Mar"]


def all_that_is_shown(client, user, copier, hidden):
    """Every page, export, email and API answer that the user gets, on the class and on the hidden work."""
    client.force_login(user)
    caller = Caller(user)
    for subject, other in ((copier, hidden), (hidden, copier)):
        assignment = subject.assignment
        things = {"course": assignment.course, "assignment": assignment, "a": subject, "b": other, "grouped": subject}
        things |= {"student": subject.students.get(), "scan": assignment.scans.current().first()}
        things |= {"match": Match.objects.first(), "honest": assignment.submissions.exclude(pk=subject.pk).first()}
        keys = {key: thing.pk for key, thing in things.items() if thing} | {f: f for f in ("csv", "json", "pdf")}
        for name, wanted, _ in ACCESS + API_ACCESS:
            if name != "api:unknown" and set(wanted.split()) <= keys.keys():
                path = reverse(name, args=[keys[key] for key in wanted.split()])
                if not name.startswith("api:"):
                    yield name, shown(client.get(path, {"q": PARAGRAPH[:60]} if "search" in name else {}, follow=True))
                elif METHODS.get(name.removeprefix("api:")) == "get":
                    yield name, shown(caller.client.get(path))
    for email in user.emails.all():
        yield email.kind, shown(client.get(reverse("mail:email", args=[email.pk])))


def leaks(*arguments):
    """A reviewer's filters and trends list every course, whatever it matches."""
    listed = {"review:trends": "Zoology", "review:term_report": "Zoology"}
    option = r"<option[^>]*>Zoologycourse"
    pages = ((name, re.sub(listed.get(name, option), "", text)) for name, text in all_that_is_shown(*arguments))
    return {name: found for name, text in pages if (found := [secret for secret in SECRETS if secret in text])}


def ask(client, user):
    client.force_login(user)
    client.post(reverse("archive:ask", args=[Match.objects.get().pk]))


def answer(client, user, state):
    client.force_login(user)
    response = client.post(reverse("archive:answer", args=[Release.objects.get().pk]), {"state": state})
    run_jobs()
    return response.status_code


def report(assignment):
    return flagged_names(assignment.scans.current().get())


def test_a_hidden_match_shows_the_students_own_passages_and_a_month(client, teacher, copier):
    client.force_login(teacher)
    page = client.get(copier.assignment.get_absolute_url()).text
    assert "another course, March 2026" in page
    assert "1 submission is similar to work in another course" in page
    assert "1 submission is similar" in client.get(reverse("mail:email", args=[teacher.emails.get().pk])).text
    marked = parse(client.get(Match.objects.get().get_absolute_url())).css("mark")
    assert re.findall(r"\w+", " ".join(mark.text() for mark in marked)) == re.findall(r"\w+", PARAGRAPH)
    [listed] = Caller(teacher)("GET", f"/assignments/{copier.assignment_id}/archive-matches")["items"]
    assert (listed["submission"], listed["month"], listed["request"]) == (copier.pk, "2026-03", None)


@pytest.mark.parametrize("role", ["teacher", "reviewer"])
def test_nothing_of_the_hidden_work_is_shown_even_after_a_refusal(client, teacher, stranger, copier, hidden, role):
    teacher.role = role
    teacher.save()
    ask(client, teacher)
    assert answer(client, teacher, "released") == 404
    answer(client, stranger, "declined")
    assert teacher.emails.filter(kind="release answered").exists()
    assert leaks(client, teacher, copier, hidden) == {}


def test_a_class_whose_only_match_is_hidden_is_not_shown_as_clear(client, teacher, copier):
    client.force_login(teacher)
    assert not copier.assignment.scans.current().get().flagged_count
    assert "Nothing stands out" not in client.get(copier.assignment.get_absolute_url()).text
    assert parse(client.get("/")).css_first("main .badge").text() == "Worth a look"


def test_the_other_course_learns_nothing_of_the_student(client, teacher, stranger, reviewer, copier, hidden):
    ask(client, teacher)
    for user in (stranger, reviewer):
        pages = dict(all_that_is_shown(client, user, copier, hidden))
        assert [name for name, text in pages.items() if "Copier" in text or essay(1, 100)[:40] in text] == []
        assert "Tess Teacher" in pages["archive:requests"]
        assert ("Quillfeather" in pages["archive:requests"]) == (user == stranger)
        assert "1 request to release work" in pages["courses:home"]


@pytest.mark.parametrize("who", ["stranger", "reviewer"])
def test_released_work_is_an_ordinary_pair_and_all_is_audited(request, client, teacher, copier, hidden, who):
    releaser = request.getfixturevalue(who)
    ask(client, teacher)
    ask(client, teacher)
    assert hidden.assignment.emails.filter(kind="release asked").count() == 1
    answer(client, releaser, "released")
    assert report(copier.assignment) == [["Cy Copier", "Zephyrine Quillfeather"]]
    assert not Match.objects.exists()
    logged = AuditEntry.objects.filter(
        action__in=["ask", "release"], subjects__kind="submission", subjects__key=hidden.pk
    )
    assert list(logged.order_by("pk").values_list("actor", "action")) == [(teacher.pk, "ask"), (releaser.pk, "release")]
    client.force_login(teacher)
    assert "xylograph" in client.get(Pair.objects.get(flagged=True).get_absolute_url()).text
    bystander = hidden.assignment.submissions.get(name="Bystander")
    assert client.get(reverse("scans:pair", args=[copier.pk, bystander.pk])).status_code == 404
    assert client.get(reverse("scans:submission", args=[hidden.pk])).status_code == 404
    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    assert "Quillfeather" not in client.get(Pair.objects.get(flagged=True).get_absolute_url()).text


def test_work_from_a_course_that_all_its_teachers_teach_needs_no_release(client, teacher, reviewer, copier, hidden):
    hidden.assignment.course.teachers.add(teacher)
    check(copier.assignment)
    assert report(copier.assignment) == [["Cy Copier", "Zephyrine Quillfeather"]]

    copier.assignment.course.teachers.add(reviewer)  # who does not teach the other course
    assert not Pair.objects.filter(b=hidden).exists()
    run_jobs()
    assert report(copier.assignment) == []
    assert leaks(client, reviewer, copier, hidden) == {}
    ask(client, teacher)
    run_jobs()
    assert report(copier.assignment) == [["Cy Copier", "Zephyrine Quillfeather"]]


def test_a_referral_keeps_its_evidence_when_a_teacher_joins(teacher, reviewer, copier, hidden):
    hidden.assignment.course.teachers.add(teacher)
    check(copier.assignment)
    decide(teacher, copier.assignment.cases.get(), Decision.REFERRED, "Please look.")
    copier.assignment.course.teachers.add(reviewer)
    assert len(report(copier.assignment)) == 1


def test_own_earlier_work_is_apart_and_drafts_are_not_reported(client, teacher, course, assignment, hidden):
    drafts = add_work(assignment, {"Ann Lee": essay(1), "Bo Chen": essay(2)})
    check(assignment)
    drafts["Bo Chen"].documents.update(superseded=True, included=False)
    drafts["Bo Chen"].documents.create(name="final.txt", state="read", text=essay(2) + essay(3))
    assert not check(assignment).pairs.filter(b_is_source=True).exists()

    later = course.assignments.create(name="Essay 2", paraphrase=False)
    add_work(later, {"Ann Lee": essay(1), "Zeph Q.": HIDDEN, "Di Park": essay(3)})
    Student.objects.filter(name="Zeph Q.").update(person=hidden.students.get().person)
    scan = check(later)
    assert flagged_names(scan) == [["Bo Chen", "Di Park"]]
    assert list(scan.pairs.exclude(apart="").values_list("a__name", "b__name", "apart")) == [
        ("Ann Lee", "Ann Lee", "own earlier work")
    ]
    assert (Match.objects.get().apart, scan.notices) == ("own earlier work", [])
    client.force_login(teacher)
    assert "Own earlier work in other courses" in client.get(later.get_absolute_url()).text
    assert not check(assignment).pairs.filter(b_is_source=True).exists()


def test_nothing_is_indexed_or_searched_until_it_is_on(client, admin, teacher, assignment):
    old = Course.objects.create(name="Old").assignments.create(name="Old", paraphrase=False)
    add_work(old, {"Old Hand": essay(1)})
    add_work(assignment, {"Ann Lee": essay(1), "Bo Chen": essay(2)})
    check(old)
    check(assignment)
    assert not Match.objects.exists()
    switches.turn(admin, on=True)
    assert "still being built" in json.dumps(check(assignment).notices)
    upkeep.keep_up()
    client.force_login(teacher)
    assert "Check against the archive" in client.get(assignment.get_absolute_url()).text
    client.post(reverse("archive:search_now", args=[assignment.pk]))
    run_jobs()
    assert Match.objects.get().other.name == "Old Hand"
    assert "Check against the archive" not in client.get(assignment.get_absolute_url()).text


@pytest.mark.parametrize("side", ["hidden", "copier"])
def test_a_course_can_stay_out_and_come_back(request, client, admin, copier, side):
    page = reverse("archive:course", args=[request.getfixturevalue(side).assignment.course_id])
    client.force_login(admin)
    client.post(page, {"to": "out"})
    assert not Match.objects.exists()
    run_jobs()
    assert (copier.assignment.scans.current().get().notices, Match.objects.count()) == ([], 0)
    client.post(page, {"to": "in"})
    upkeep.keep_up()
    check(copier.assignment)
    assert Match.objects.count() == 1


def test_a_case_file_says_nothing_of_other_students_matches(assignment, copier):
    one, other = add_work(assignment, dict.fromkeys(["Una", "Vic"], essay("theirs", 200))).values()
    assert "in another course" in " ".join(check(assignment).notices)
    for copy_for in (None, one):
        text = pdf_text(export_case_file(assignment, one, other, copy_for=copy_for).content)
        assert "Why this pair was flagged" in text and "in another course" not in text
