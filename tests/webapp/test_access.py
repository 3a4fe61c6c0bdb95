"""Every URL of the site, visited by every kind of person. A new URL fails here until it is given a row in ACCESS."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

import pytest
from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from tests.support.checks import add_work, check, class_texts, essay, run_jobs
from webapp.accounts import invitations, links, tokens
from webapp.archive import switches
from webapp.archive.models import Library, Release
from webapp.audit.models import AuditEntry
from webapp.courses import uploads
from webapp.courses.models import Course

ADMINS = {"admin"}
REVIEWERS = {"reviewer", "admin"}
TEACHERS = {"owner", "colleague", "admin"}  # of the course
TEACHERS_AND_REVIEWERS = TEACHERS | REVIEWERS
SIGNED_IN = TEACHERS_AND_REVIEWERS | {"stranger"}
ANYBODY = SIGNED_IN | {"anonymous"}

# The URL's name, its arguments as keys of `things`, and who may use it.
ACCESS = [
    ("accounts:sign_in", "", ANYBODY),
    ("accounts:password_reset", "", ANYBODY),
    ("accounts:password_reset_sent", "", ANYBODY),
    ("accounts:password_reset_confirm", "junk junk", ANYBODY),
    ("accounts:accept", "invitation_secret", ANYBODY),
    ("openid_connect_login", "sso", set()),  # single sign-on is not set up here
    ("openid_connect_callback", "sso", set()),
    ("accounts:sign_out", "", SIGNED_IN),
    ("accounts:profile", "", SIGNED_IN),
    ("accounts:password_change", "", SIGNED_IN),
    ("accounts:tokens", "", SIGNED_IN),
    ("accounts:revoke_token", "owners_token", {"owner"}),
    ("accounts:people", "", ADMINS),
    ("accounts:change_role", "person", ADMINS),
    ("accounts:deactivate", "person", ADMINS),
    ("accounts:reactivate", "person", ADMINS),
    ("accounts:cancel_invitation", "invitation", ADMINS),
    ("mail:outbox", "", SIGNED_IN),
    ("mail:email", "owners_email", {"owner"}),
    ("scans:email_report", "scan", TEACHERS),
    ("courses:home", "", SIGNED_IN),
    ("courses:sample", "", SIGNED_IN),
    ("courses:course", "course", TEACHERS),
    ("courses:settings", "course", TEACHERS),
    ("courses:add_colleague", "course", TEACHERS),
    ("courses:remove_colleague", "course", TEACHERS),
    ("courses:students", "course", TEACHERS),
    ("privacy:delete_course", "course", TEACHERS),
    ("courses:student", "student", TEACHERS),
    ("courses:submissions", "assignment", TEACHERS),
    ("courses:begin_upload", "assignment", TEACHERS),
    ("courses:materials", "assignment", TEACHERS),
    ("courses:add_text", "assignment", TEACHERS),
    ("courses:set_earlier", "assignment", TEACHERS),
    ("courses:edit_assignment", "assignment", TEACHERS),
    ("privacy:delete_assignment", "assignment", TEACHERS),
    ("courses:upload", "upload", TEACHERS),
    ("courses:choose", "upload", TEACHERS),
    ("courses:discard_upload", "upload", TEACHERS),
    ("courses:submission", "a", TEACHERS),
    ("privacy:delete_submission", "a", TEACHERS),
    ("courses:whose", "a b", TEACHERS),
    ("courses:download", "document", TEACHERS),
    ("courses:columns", "table", TEACHERS),
    ("courses:download_table", "table", TEACHERS),
    ("scans:report", "assignment", TEACHERS),
    ("scans:progress", "assignment", TEACHERS),
    ("scans:retry", "assignment", TEACHERS),
    ("scans:students", "assignment", TEACHERS),
    ("scans:partners", "assignment", TEACHERS),
    ("scans:questions", "assignment", TEACHERS),
    ("scans:beside", "assignment", TEACHERS),
    ("scans:search", "assignment", TEACHERS),
    ("scans:settings", "assignment", TEACHERS),
    ("scans:adjust", "assignment", TEACHERS),
    ("scans:keep_as_source", "assignment", TEACHERS),
    ("scans:use_as_template", "assignment", TEACHERS),
    ("exports:matches", "a", TEACHERS),
    ("review:alike", "assignment a", TEACHERS),
    ("scans:course_search", "course", TEACHERS),
    ("scans:submission", "a", TEACHERS),
    ("scans:pair", "a b", TEACHERS_AND_REVIEWERS),
    ("scans:pair", "a honest", TEACHERS),
    ("scans:pair", "a strangers_work", set()),
    ("scans:pair", "strangers_work a", set()),
    ("scans:set_aside", "a b", TEACHERS),
    ("courses:hide_names", "", SIGNED_IN),
    ("exports:scan", "scan csv", TEACHERS),
    ("exports:scan", "scan json", TEACHERS),
    ("exports:scan", "scan pdf", TEACHERS),
    ("exports:case_file", "a b", TEACHERS_AND_REVIEWERS),
    ("exports:case_file", "a honest", TEACHERS),
    ("exports:case_file", "strangers_work a", set()),
    ("review:pair", "a b", TEACHERS_AND_REVIEWERS),
    ("review:pair", "a honest", TEACHERS),
    ("review:pair", "strangers_work a", set()),
    ("review:group", "assignment grouped", TEACHERS),
    ("review:queue", "", REVIEWERS),
    ("review:trends", "", REVIEWERS),
    ("review:term_report", "", REVIEWERS),
    ("review:students", "", REVIEWERS),
    ("review:student", "student", REVIEWERS),
    ("review:recurring", "", REVIEWERS),
    ("review:system", "", ADMINS),
    ("review:retry_checks", "", ADMINS),
    ("review:retry_check", "scan", ADMINS),
    ("review:retry_emails", "", ADMINS),
    ("review:retry_email", "owners_email", ADMINS),
    ("review:audit", "", ADMINS),
    *((f"archive:{name}", "", ADMINS) for name in ("overview", "turn", "rebuild")),
    ("archive:library", "library", ADMINS),
    ("archive:course", "course", TEACHERS),
    ("archive:search_now", "assignment", TEACHERS),
    *((f"archive:{name}", "match", TEACHERS) for name in ("match", "ask")),
    ("archive:requests", "", SIGNED_IN),
    ("archive:answer", "our_request", {"stranger", "reviewer", "admin"}),  # the stranger teaches the other course
    ("privacy:privacy", "", ADMINS),
    ("privacy:student", "student", ADMINS),
    ("privacy:export_student", "student", ADMINS),
    ("privacy:erase_student", "student", ADMINS),
]
# These take a token instead of a session, so api/test_access.py makes the calls.
API_ACCESS = [
    *((f"api:{name}", "", ANYBODY) for name in ("api-root", "openapi-json", "openapi-view", "unknown")),
    *((f"api:{name}", "", SIGNED_IN) for name in ("who_am_i", "list_courses", "create_course", "list_assignments")),
    *((f"api:{name}", "course", TEACHERS) for name in ("get_course", "change_course", "delete_course", "add_teacher")),
    ("api:remove_teacher", "course person", TEACHERS),
    ("api:create_assignment", "", TEACHERS),  # in their course
    *((f"api:{verb}_assignment", "assignment", TEACHERS) for verb in ("get", "change", "delete")),
    *((f"api:{name}", "assignment", TEACHERS) for name in ("upload_files", "add_text", "get_check", "start_check")),
    *((f"api:list_{name}", "assignment", TEACHERS) for name in ("uploads", "submissions", "pairs", "groups")),
    *((f"api:{name}", "upload", TEACHERS) for name in ("get_upload", "choose_assignment", "discard_upload")),
    *((f"api:{verb}_submission", "a", TEACHERS) for verb in ("get", "change", "delete")),
    *(("api:download_report", f"assignment {format}", TEACHERS) for format in ("csv", "json", "pdf")),
    *((f"api:{name}", "a", TEACHERS) for name in ("merge_submissions", "split_submission", "answer_offer")),
    ("api:change_file", "a document", TEACHERS),
    ("api:answer_whose", "a b", TEACHERS),
    *(("api:answer_whose", keys, set()) for keys in ("a strangers_work", "strangers_work a")),
    *((f"api:list_{name}", "assignment", TEACHERS) for name in ("doubts", "partners", "alike_groups")),
    *((f"api:{name}", "assignment", TEACHERS) for name in ("declare_partners", "dissolve_teams", "refer_alike")),
    ("api:dissolve_team", "assignment 1", TEACHERS),
    ("api:list_tables", "quiz", TEACHERS),
    *((f"api:{name}", "table", TEACHERS) for name in ("correct_columns", "download_table")),
    ("api:search_assignment", "assignment", TEACHERS),
    ("api:search_course", "course", TEACHERS),
    ("api:list_archive_matches", "assignment", TEACHERS),
    ("api:ask_for_release", "match", TEACHERS),
    ("api:download_file", "document", TEACHERS),
    ("api:decide_pairs", "assignment", TEACHERS),
    *(
        (f"api:{name}", keys, allowed)
        for name in ("get_pair", "download_case_file", "decide_pair")
        for keys, allowed in (("a b", TEACHERS_AND_REVIEWERS), ("a honest", TEACHERS), ("strangers_work a", set()))
    ),
    *((f"api:{name}", "", REVIEWERS) for name in ("list_queue", "list_reviewers")),
    *((f"api:{name}", "a b", REVIEWERS) for name in ("assign_pair", "close_referral", "record_students")),
    *((f"api:{name}", "a honest", ADMINS) for name in ("assign_pair", "close_referral", "record_students")),
    ("api:list_history", "student", REVIEWERS),
]
TEXTS = {name.replace("Student", "Okafor"): text for name, text in class_texts().items()}
ANSWER = essay("quiz", 60)
# Made-up words, so a page that has one is showing a student's text.
WORDS = {word for text in [*TEXTS.values(), ANSWER] for word in text.split() if re.fullmatch("[a-z]{6}", word)}
QUERY = " ".join(TEXTS["Okafor 1"].split()[:8])
NAMES = {"Coursename", "Assignmentname", "Okafor"}


def url_names(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from url_names(pattern, f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix)
        else:
            yield f"{prefix}{pattern.name}"


def test_every_url_has_its_expected_access():
    assert set(url_names(get_resolver())) == {name for name, _, _ in ACCESS + API_ACCESS}


@pytest.fixture
def people(teacher, colleague, stranger, reviewer, admin):
    return {"owner": teacher, "colleague": colleague, "stranger": stranger, "reviewer": reviewer, "admin": admin}


@pytest.fixture
def things(people, course, assignment, teacher, stranger, admin):
    Course.objects.update(name="Coursename")
    course.assignments.update(name="Assignmentname")
    uploads.add_files(
        assignment, teacher, [(f"{name}.txt", ContentFile(text.encode())) for name, text in TEXTS.items()]
    )
    quiz = course.assignments.create(name="Quiz", paraphrase=False)
    table = f'Name,Why?\nAnn Lee,"{ANSWER}"\nBo Chen,"{essay(1, 60)}"\nCy Dunn,"{essay(2, 60)}"'
    uploads.add_files(quiz, teacher, [("answers.csv", ContentFile(table.encode()))])
    run_jobs()
    elsewhere = Course.objects.create(name="Law").assignments.create(name="Brief", paraphrase=False)
    elsewhere.course.teachers.add(stranger)
    strangers_work = add_work(elsewhere, {"Outsider": TEXTS["Okafor 1"]})["Outsider"]
    check(elsewhere)
    switches.turn(admin, on=True)
    check(elsewhere)
    check(assignment)
    tokens.create_token(teacher, "script")
    invitation = invitations.invite(admin, "new@example.edu", "teacher")
    a, b, grouped, honest = (assignment.submissions.get(name=f"Okafor {number}") for number in (1, 2, 3, 8))
    found = {
        "person": people["colleague"],
        "owners_token": teacher.api_tokens.get(),
        "owners_email": teacher.emails.filter(assignment=assignment).first(),
        "invitation": invitation,
        "course": course,
        "assignment": assignment,
        "scan": assignment.scans.current().get(),
        "a": a,
        "b": b,
        "grouped": grouped,
        "honest": honest,
        "strangers_work": strangers_work,
        "match": a.archive_matches.get(other=strangers_work),
        "our_request": Release.objects.create(
            assignment=Course.objects.create(name="Art").assignments.create(), work=strangers_work
        ),
        "library": Library.objects.create(name="Books"),
        "student": a.students.get(),
        "document": a.documents.get(),
        "quiz": quiz,
        "table": quiz.tables.get(),
        "upload": uploads.begin(assignment, teacher, [uploads.Announced("late.txt", 10)]),
    }
    secret = urlsplit(links.invitation_link(invitation)).path.split("/")[-2]
    return {key: thing.pk for key, thing in found.items()} | {"invitation_secret": secret}


@dataclass(frozen=True)
class Visit:
    status: int
    sent_to_sign_in: bool
    words: set[str]
    download: bool
    wrote: bool
    logged: bool


def cookies_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return {name: cookie.value for name, cookie in client.cookies.items()}


def visit(cookies, method, path, data):
    """Whatever the request does is undone, so that each finds the site as the first did."""
    with transaction.atomic():
        client = Client(raise_request_exception=False)
        client.cookies.load(cookies)
        entries = AuditEntry.objects.count()
        with CaptureQueriesContext(connection) as queries:
            response = getattr(client, method)(path, data)
        found = Visit(
            status=response.status_code,
            sent_to_sign_in=response.get("Location", "").startswith(reverse("accounts:sign_in") + "?next="),
            words=set() if response.streaming else set(re.findall(r"\w+", response.content.decode(errors="replace"))),
            download="attachment" in response.get("Content-Disposition", ""),
            wrote=any(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in queries),
            logged=AuditEntry.objects.count() > entries,
        )
        transaction.set_rollback(True)
    return found


def faults(visits, who, allowed):
    answered = [v for v in visits if v.status != 405]  # the URL does not take the other method from anybody
    if not answered or any(v.status >= 500 for v in visits):
        yield "fails"
    if who in allowed:
        if any(v.status in (403, 404) or v.sent_to_sign_in for v in answered):
            yield "is refused"
    elif any(v.wrote or not (v.sent_to_sign_in if who == "anonymous" and allowed else refused(v)) for v in answered):
        yield "is let in"
    outsider = who not in allowed or who not in TEACHERS_AND_REVIEWERS
    if outsider and any(v.words & (NAMES | WORDS) for v in visits):
        yield "shows what is private"
    if any((v.download or v.words & WORDS) and not v.logged for v in visits):
        yield "shows student work and leaves no entry in the audit log"


def refused(found):
    return found.status == 404 or found.sent_to_sign_in


@pytest.mark.parametrize("who", sorted(ANYBODY))
def test_each_person_gets_what_is_theirs_and_nothing_else(people, things, who):
    found, cookies = [], cookies_of(people.get(who))
    form = {"teacher": things["person"]}  # what a view needs in order to find its subject
    for name, keys, allowed in ACCESS:
        path = reverse(name, args=[things.get(key, key) for key in keys.split()])
        query = {"q": QUERY} if "search" in name and who in allowed else {}
        visits = [visit(cookies, "get", path, query), visit(cookies, "post", path, form)]
        found += [f"{name} ({keys}) {fault}" for fault in faults(visits, who, allowed)]
    assert found == []
