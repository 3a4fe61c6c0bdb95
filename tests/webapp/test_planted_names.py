"""Each student's name, address and number are planted wherever they can occur, and then looked for everywhere.

Pages and exports come from the list in test_access.py, so a new one is searched as soon as it has its row there.
"""

import io
import json
import re
from dataclasses import dataclass
from zipfile import ZipFile

import pytest
from django.urls import reverse

from plagcheck.reports.identities import folded
from tests.support import documents
from tests.support.checks import add_work, check, run_jobs
from tests.support.essays import essay
from tests.support.pages import parse
from tests.support.reports import pdf_text
from tests.support.review import decide, record
from tests.support.uploading import hand_in, table, zipped
from tests.webapp.test_access import ACCESS
from webapp.archive import releases, switches
from webapp.archive.models import Library, Match, Release
from webapp.courses.models import Course, Document, Table
from webapp.privacy.erasure import erase_student
from webapp.review.models import Case
from webapp.scans.models import Pair


@dataclass(frozen=True)
class Planted:
    first: str
    last: str
    number: str

    @property
    def email(self):
        return f"x{self.number[:2]}q{self.number[-2:]}@uni.example"

    @property
    def traces(self):
        return [folded(self.first), folded(self.last), self.number, self.email.partition("@")[0]]

    @property
    def cover(self):
        return f"{self.first} {self.last}\n\nStudent number: {self.number}\n\nEmail: {self.email}"

    @property
    def spellings(self):
        first, last, number = self.first, self.last, self.number
        return (
            f"Ask {first} about it, or {last.upper()}, or {folded(first)}; {last}'s draft went to {self.email.upper()} "
            f"as {folded(last)}{folded(first)} and {first[0]}{folded(last)}, "
            f"under s{number} and {number[:4]}-{number[4:]}."
        )


FIRST = ["Zebulon", "Ysolde", "Xanthippe", "Wystan", "Véronique", "Ulyssa", "Thaddeus", "Sigrún", "Quentin", "Perpetua"]
LAST = ["Quill", "Oyelaran", "Núñezo", "Mwangi", "Lefèvre", "Kowalczyk", "Jørgensen", "Ibarra", "Hachette", "Grimshaw"]
CLASS = [Planted(first, last, f"7{n}31{n}58{n}") for n, (first, last) in enumerate(zip(FIRST, LAST, strict=True))]
AUTHOR, COPIER, BYSTANDER = CLASS[:3]
LAYOUTS = {
    "Canvas": lambda s, n: f"{s.last}{s.first}_481{n}_991740{n}_".lower() + f"{s.first} essay.docx",
    "Moodle": lambda s, n: f"{s.first} {s.last}_7{n}_assignsubmission_file/{s.last}-{s.number}.docx",
}
# These give files as they were handed in. No page links to them while names are hidden.
ORIGINALS = {"privacy:export_student", "courses:download", "courses:download_table"}
# The arguments of addresses that are about staff accounts. Any other that `everything` lacks fails the tests.
OF_ACCOUNTS = {"junk junk", "invitation_secret", "owners_token", "person", "invitation"}


def work_of(student):
    """The copier took the author's file, and wrote a cover of their own. Everybody names the group's leader."""
    shared = f"{essay('shared', 70)} {BYSTANDER.spellings} {essay('more', 70)}"
    body = shared if student in (AUTHOR, COPIER) else ""
    given = f"{essay('task', 20)} Our group was led by {CLASS[4].first} {CLASS[4].last}. {essay('sheet', 20)}"
    neighbour = CLASS[CLASS.index(student) - 1]
    heading = "History 101, the spring term, an essay on why the treaty failed"
    parts = [heading, student.cover, body, essay(student, 120), given, student.spellings * 2, essay(student.last, 30)]
    owner = AUTHOR if student is COPIER else student
    text = "\n\n".join(filter(None, [*parts, f"Thanks to {neighbour.first}."]))
    return documents.docx(text, author=f"{owner.first} {owner.last}", hidden=f"{neighbour.last} {student.number}")


def add_archive(admin, stranger):
    """Another teacher's course, with a text that one of the class has too."""
    switches.turn(admin, on=True)
    Library.objects.create(name="Books")
    elsewhere = Course.objects.create(name="Law").assignments.create(name="Brief", paraphrase=False)
    elsewhere.course.teachers.add(stranger)
    add_work(elsewhere, {"Outsider": essay(CLASS[5], 120)})
    check(elsewhere)


def add_quiz(course):
    rows = [
        [
            f"{each.first} {each.last}",
            each.email,
            each.number,
            f"{essay(('quiz', max(n, 1)), 60)} {CLASS[n - 1].spellings}",
        ]
        for n, each in enumerate(CLASS)
    ]
    quiz = course.assignments.create(name="Quiz", paraphrase=False)
    hand_in(quiz, {"answers.csv": table(["Name", "Email", "ID number", "Why?"], *rows)})


@pytest.fixture(params=LAYOUTS)
def planted(request, assignment, admin, stranger, client):
    files = {LAYOUTS[request.param](student, n): work_of(student) for n, student in enumerate(CLASS[:-1])}
    files[LAYOUTS[request.param](CLASS[-1], 9)] = documents.locked_docx()
    assignment.course.teachers.add(admin)
    Course.objects.update(names_in_emails=True)
    add_archive(admin, stranger)
    hand_in(assignment, {"class.zip": zipped(files)})
    add_quiz(assignment.course)
    run_jobs()
    releases.ask(assignment.course.teachers.exclude(pk=admin.pk).first(), Match.objects.get())
    work = {student: assignment.submissions.get(documents__path__contains=student.first) for student in CLASS[:3]}
    for case in Case.objects.all():
        words = " ".join(student.spellings for student in CLASS[:3])
        decide(admin, case, note=words)
        for said in (words, f"{words} Again."):  # the first stays in the history
            own = {"outcome": "upheld", "sanction": said, "response": said}
            record(admin, case, own, own)
    assert Pair.objects.between(work[AUTHOR].pk, work[COPIER].pk).get().flagged
    client.force_login(admin)
    return work


def everything(client, a, b):
    """What each page and export shows of an assignment and one of its pairs."""
    assignment, student = a.assignment, a.students.get()
    things = {"course": assignment.course, "assignment": assignment, "a": a, "b": b, "grouped": a, "student": student}
    things |= {"scan": assignment.scans.current().get(), "document": a.documents.get()}
    things |= {"owners_email": assignment.emails.filter(user__role="admin").first()}
    things |= {"honest": assignment.submissions.get(documents__path__contains=CLASS[5].first)}
    things |= {"upload": assignment.uploads.first(), "library": Library.objects.get()}
    things |= {"table": Table.objects.first() or Table(pk=0)}  # it goes when one of its students is erased
    things |= {"match": Match.objects.filter(submission__assignment=assignment).first()}
    things |= {"our_request": Release.objects.get()}
    keys = {key: thing.pk for key, thing in things.items()} | {each: each for each in ("csv", "json", "pdf")}
    for name, wanted, allowed in ACCESS:
        if not allowed or wanted in OF_ACCOUNTS:
            continue
        path = reverse(name, args=[keys[key] for key in wanted.split()])
        if name.endswith("search"):
            page = parse(client.post(path, {"query": a.text}))
            page.strip_tags(["form"])  # which gives back what was pasted
            yield name, page.html
            continue
        queries = {"scans:pair": [{}, {"view": "passages"}], "scans:report": [{}, {"show": "near"}]}
        queries["privacy:privacy"] = [{}, {"q": "e"}]
        for query in queries.get(name, [{}]):
            yield f"{name} {wanted} {query}", fetched(client, name, path, query)
    quiz = assignment.course.assignments.get(name="Quiz")
    pair = quiz.scans.current().get().pairs.first()
    for name, wanted, _ in ACCESS:
        if args := {"assignment": [quiz.pk], "a": [pair.a_id], "a b": [pair.a_id, pair.b_id]}.get(wanted):
            yield f"{name} of the quiz {wanted}", fetched(client, name, reverse(name, args=args), {})


def fetched(client, name, path, query):
    response = client.get(path, query)
    return response.get("Content-Disposition", "") + ("" if name in ORIGINALS else shown(response))


def shown(response):
    content = response.getvalue()
    if content.startswith(b"PK"):
        return ZipFile(io.BytesIO(content)).read("xl/sharedStrings.xml").decode()
    return pdf_text(content) if content.startswith(b"%PDF") else content.decode()


def traces_in(text, students):
    """Markup, accents and hyphens are taken out first, and tokens that are random."""
    text = re.sub(r'name="csrfmiddlewaretoken" value="\w+"|</?(mark|span)[^>]*>', "", text)
    plain = " ".join(map(folded, text.split()))
    return {trace for student in students for trace in student.traces if trace in plain}


def leaks(found, students):
    return {name: traces for name, text in found if (traces := traces_in(text, students))}


def test_with_names_hidden_no_page_or_export_has_any(client, planted):
    pair = reverse("scans:pair", args=[planted[AUTHOR].pk, planted[COPIER].pk])
    assert traces_in(client.get(pair).text, CLASS[:3]) == {trace for each in CLASS[:3] for trace in each.traces}
    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    found = dict(everything(client, planted[COPIER], planted[AUTHOR]))
    assert leaks(found.items(), CLASS) == {}
    assert len(found) > 40 and "Our group was led by" in found["scans:report assignment {}"]
    assert "no-store" in client.get(pair)["Cache-Control"]


def aliases_found(client, path, typed):
    """What each of the page's forms answers when this is typed into all of its fields for text."""
    forms = parse(client.get(path)).css("main form:has(textarea, input[type=search])")
    # Also what a tab would send that was opened before the names were hidden.
    sent = [client.get(path, {"q": typed, "show": show}) for show in ("", "near")]
    if forms or path.endswith("/partners/"):
        sent.append(client.post(path, {"query": typed, "pasted": typed, "share": "data"}, follow=True))
    return [re.findall(r"Student [0-9A-Z]{4}\b", response.text) for response in sent]


def test_with_names_hidden_typing_a_name_finds_no_more_than_a_strangers(client, planted):
    client.post(reverse("courses:hide_names"), {"hide": "yes"})
    assignment = planted[AUTHOR].assignment
    keys = {"": [], "assignment": [assignment.pk], "course": [assignment.course_id]}
    paths = [reverse(name, args=keys[wanted]) for name, wanted, _ in ACCESS if wanted in keys and "account" not in name]
    answers = {path: client.get(path) for path in paths}
    pages = [path for path, got in answers.items() if got.status_code == 200 and "text/html" in got["Content-Type"]]
    assert len(pages) > 20
    for path in pages:
        for typed in (AUTHOR.last, f"{AUTHOR.first} {AUTHOR.last}\t{COPIER.first} {COPIER.last}"):
            strangers = re.sub(r"\w+", "Nobodyx", typed)
            assert aliases_found(client, path, strangers) == aliases_found(client, path, typed), path


def test_what_a_student_is_given_has_nobody_else(client, planted):
    others = [student for student in CLASS if student is not COPIER]
    case_file = reverse("exports:case_file", args=[planted[COPIER].pk, planted[AUTHOR].pk])
    copy = shown(client.get(case_file, {"copy": "a"}))
    assert traces_in(copy, others) == set()
    assert COPIER.first in copy and essay("shared", 70)[:60] in copy

    export = client.get(reverse("privacy:export_student", args=[planted[COPIER].students.get().pk]))
    data = json.dumps(json.loads(ZipFile(io.BytesIO(export.getvalue())).read("data.json")), ensure_ascii=False)
    assert traces_in(data, others) == set()
    assert COPIER.first in data


@pytest.mark.parametrize("erased", [AUTHOR, BYSTANDER], ids=["author", "bystander"])
def test_after_an_erasure_no_page_or_export_has_the_student(client, admin, planted, erased):
    erase_student(admin, planted[erased].students.get())
    run_jobs()
    other = planted[BYSTANDER if erased is AUTHOR else AUTHOR]
    found = dict(everything(client, planted[COPIER], other))
    assert leaks([*found.items(), ("stored", str(list(Document.objects.values())))], [erased]) == {}
    assert COPIER.first in found["scans:pair a b {}"]
