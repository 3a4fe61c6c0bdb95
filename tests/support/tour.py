"""A site with something on every page, and the address of each."""

import re

from django.urls import URLResolver, get_resolver, reverse

from tests.support import checks
from tests.support.uploading import hand_in, table
from webapp.accounts import invitations, links
from webapp.archive import switches
from webapp.archive.models import Library, Match, Release
from webapp.courses import assignments
from webapp.courses.models import Course
from webapp.review import decisions
from webapp.scans.pipeline import start_check
from webapp.scans.rulings import Decision

ARABIC = (
    "تساعد الحافلات المجانية سكان القرى البعيدة على الوصول إلى المدارس والمستشفيات والأسواق كل صباح دون عناء، "
    "كما تقلل الازدحام في وسط المدينة وتجعل الهواء أنظف للأطفال وكبار السن الذين يسكنون قرب الطرق السريعة المزدحمة."
)


def url_names(patterns=None, prefix="", namespace=""):
    """Every named URL, with its route."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from url_names(pattern.url_patterns, prefix + str(pattern.pattern), inner)
        elif pattern.name:
            yield namespace + pattern.name, prefix + str(pattern.pattern)


def furnish_archive(admin, assignment):
    """A match of the assignment with another course, which has asked for work in turn, and a library."""
    switches.turn(admin, on=True)
    other = Course.objects.create(name="Law").assignments.create(name="Brief", paraphrase=False)
    checks.add_work(other, {"Old Hand": checks.essay(2)})
    checks.check(other)
    checks.check(assignment, admin)
    match = Match.objects.get(submission__assignment=assignment)
    library = Library.objects.create(name="Theses", problem_count=1, problems=["scan.pdf was not added."])
    library.entries.create(name="On the tides", size=0, digest=0)
    return match, Release.objects.create(assignment=other, work=match.submission, asked_by=admin), library


def furnish(admin):
    """Returns the addresses for the admin, and those for somebody who is not signed in, each by name."""
    sample = assignments.create_sample(admin)
    course = sample.course
    course.assignments.update(paraphrase=False)
    quiz, again, running, failed, empty = (
        course.assignments.create(name=name, paraphrase=False)
        for name in ("Quiz", "Again", "Running", "Failed", "Empty")
    )
    rows = [[f"Pupil {n}", checks.essay(0, 42), checks.essay(n + 1, 140)] for n in range(10)]
    hand_in(quiz, {"answers.csv": table(["Name", "What was asked?", "Why?"], *rows), "empty.docx": b""})
    mixed = {"Amara Nwosu": f"{ARABIC}\n\n{checks.essay(1)}", "Tom Beckett": f"{checks.essay(1)}\n\n{ARABIC}"}
    work = checks.add_work(again, mixed | {"ليلى حداد": checks.essay(2), "Brief": "Yes, I agree."})
    checks.check(again, admin)
    match, release, library = furnish_archive(admin, again)
    start_check(running, admin)
    running.scans.get().jobs.all().delete()
    failed.scans.create(state="failed", error="The server ran out of disk space.")

    pair = sample.scans.get().pairs.filter(flagged=True).order_by("rank").first()
    grouped = sample.scans.get().pairs.exclude(group=None).first()
    decisions.decide(admin, decisions.seen_pair(sample, pair.a, pair.b, 0), Decision.REFERRED, "Word for word.")
    # The model is slow and may be missing, so a pair's wording is relabelled; every colour gets a passage.
    reworded = sample.scans.get().pairs.filter(flagged=True, group=None).order_by("rank").last()
    spans = [{"a_start": at, "a_end": at + 40, "b_start": at, "b_end": at + 40} for at in range(0, 600, 50)]
    reworded.evidence["passages"] = [span | {"kind": "paraphrase"} for span in spans[:6]] + spans[6:]
    reworded.paraphrase = True
    reworded.save()
    invitation = invitations.invite(admin, "new@example.edu", "teacher")

    # What the number after each word of a route stands for.
    keys = {
        "assignments": [sample.pk],
        "courses": [course.pk],
        "groups": [sample.pk, grouped.a_id],
        "libraries": [library.pk],
        "matches": [match.pk],
        "requests": [release.pk],
        "outbox": [admin.emails.filter(kind="check done").last().pk],
        "pairs": [pair.a_id, pair.b_id],
        "students": [pair.a.students.get().pk],
        "submissions": [pair.a_id],
        "tables": [quiz.tables.get().pk],
    }
    addresses = {}
    for name, route in url_names():
        word = re.search(r"([\w-]+)/<", route)
        if name == "courses:whose":
            addresses[name] = reverse(name, args=keys["pairs"])
        elif not word or (word[1] in keys and not route.startswith("api/")):
            addresses[name] = reverse(name, args=keys[word[1]] if word else [])
    report, pair_page = addresses["scans:report"], addresses["scans:pair"]
    addresses |= {f"report: {each.name}": each.get_absolute_url() for each in (quiz, again, running, failed, empty)}
    addresses |= {
        "report: previewed": f"{report}?score=0.05",
        "report: no match": f"{report}?q=nobody",
        "pair: by passage": f"{pair_page}?view=passages",
        "pair: paraphrase": reworded.get_absolute_url(),
        "pair: in a group": grouped.get_absolute_url(),
        "pair: two directions": reverse("scans:pair", args=[work[name].pk for name in mixed]),
        "students: with a short one": reverse("scans:students", args=[again.pk]),
        "not found": "/nowhere/",
    }
    public = {name: addresses.pop(name) for name in ("accounts:sign_in", "accounts:password_reset")} | {
        "accounts:accept": links.invitation_link(invitation),
        "accounts:password_reset_confirm": links.reset_link(admin),
    }
    return addresses, {name: re.sub("^https?://[^/]+", "", address) for name, address in public.items()}
