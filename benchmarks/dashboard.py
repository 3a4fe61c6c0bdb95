"""How long each page of the review dashboard takes with 10,000 flagged pairs, and how many queries it makes.

    python -m benchmarks.dashboard [--pairs 10000] [--entries 200000] [--postgres]

The rows are generated: 200 courses of 40 students with 5 assignments each, over a year. Exits 1 if a page takes 200 ms.
"""

import argparse
import random
import sys
from datetime import timedelta

from benchmarks.site import HEADING, client_of, django_site, time_page

COURSES, STUDENTS, ASSIGNMENTS = 200, 40, 5
PAGES = [
    "",
    "?page=100",
    "?status=all&order=newest",
    "?q=student+17",
    "?course=7",
    "trends/",
    "students/?q=student+17",
    "students/7/history/",
    "recurring/",
    "system/",
    "audit/",
    "audit/?q=student+17.3",
    "audit/?q=course&action=view",
    "privacy/?q=student",
    "students/7/",
]


def fill(pairs, entries):
    from django.utils import timezone

    from webapp.accounts.models import User
    from webapp.audit.models import AuditEntry, AuditSubject
    from webapp.courses.models import Assignment, Course, Person, Student, Submission
    from webapp.privacy.models import RetentionPolicy
    from webapp.review.models import Case
    from webapp.scans.models import Scan
    from webapp.scans.rulings import Decision

    rng, now = random.Random(0), timezone.now()
    roles = ["admin"] + ["reviewer"] * 10 + ["teacher"] * COURSES
    people = User.objects.bulk_create(User(email=f"{n}@example.edu", role=role) for n, role in enumerate(roles))
    classes = []
    for course in Course.objects.bulk_create(Course(name=f"Course {n}") for n in range(COURSES)):
        names = [f"Student {course.pk}.{n}" for n in range(STUDENTS)]
        students = Student.objects.bulk_create(
            Student(course=course, name=name, person=Person.objects.create()) for name in names
        )
        for number in range(ASSIGNMENTS):
            assignment = Assignment.objects.create(course=course, name=f"Essay {number}")
            Scan.objects.create(assignment=assignment, state="done", is_current=True, compared_count=STUDENTS)
            work = Submission.objects.bulk_create(Submission(assignment=assignment, name=name) for name in names)
            link = Submission.students.through
            link.objects.bulk_create(link(submission=w, student=s) for w, s in zip(work, students, strict=True))
            classes.append(work)
    cases = {}
    while len(cases) < pairs:
        a, b = sorted(rng.sample(rng.choice(classes), 2), key=lambda submission: submission.pk)
        at, decision = now - timedelta(days=rng.uniform(0, 365)), rng.choice([*Decision, *[Decision.OPEN] * 20])
        cases[a.pk, b.pk] = Case(
            assignment_id=a.assignment_id,
            a=a,
            b=b,
            flagged=True,
            score=(score := rng.uniform(0.5, 1)),
            decided_score=score,
            share=rng.random(),
            created_at=at,
            decision=decision,
            referred_at=at if decision == Decision.REFERRED else None,
            assignee=rng.choice([None, *people[:11]]),
        )
    Case.objects.bulk_create(cases.values())
    logged = AuditEntry.objects.bulk_create(AuditEntry(actor=rng.choice(people), action="view") for _ in range(entries))
    AuditSubject.objects.bulk_create(
        AuditSubject(entry_id=entry.pk, kind=kind, key=key)
        for entry, work in ((entry, rng.choice(rng.choice(classes))) for entry in logged)
        for kind, key in {
            "submission": work.pk,
            "assignment": work.assignment_id,
            "course": work.assignment.course_id,
        }.items()
    )
    RetentionPolicy.objects.create(days=365)
    return people[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=10_000)
    parser.add_argument("--entries", type=int, default=200_000, help="in the audit log")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with django_site(postgres=options.postgres):
        from django.db import transaction

        with transaction.atomic():
            admin = fill(options.pairs, options.entries)
        client = client_of(admin)
        print(HEADING)
        met = [time_page(client, f"/review/{page}", f"/review/{page}") for page in PAGES]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
