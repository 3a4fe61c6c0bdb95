"""How long each page takes to answer, and in how many queries, on a large site.

    python -m benchmarks.pages [--submissions 2000] [--cases 10000] [--thesis 20000] [--hide-names]

The class and the theses are generated and go through the real check. The dashboard's further flagged pairs are
written straight to the database. Set DATABASE_URL to an empty database to measure on PostgreSQL.
Exits 1 if a page takes longer than its budget.
"""

import argparse
import itertools
import os
import random
import statistics
import sys
import tempfile
import time

import django

BUDGET_MS, THESIS_BUDGET_MS = 200, 1000
RUNS = 7


def large_class(course, size):
    """One in ten has copied: in pairs, in groups of five, and in one group of thirty."""
    from tests.support import checks

    rings = itertools.chain([30], itertools.cycle([2, 2, 2, 5]))
    texts = {f"Student {n:04}": checks.essay(n, 450) for n in range(size)}
    copiers = iter(list(texts)[: size // 10])
    for ring, members in enumerate(iter(lambda: list(itertools.islice(copiers, next(rings))), [])):
        for name in members:
            texts[name] += "\n\n" + checks.essay(f"ring {ring}", 150)
    return checked(course, "Large class", texts)


def theses(course, words):
    """Two of them share every other paragraph, with one word in ten changed."""
    from tests.support.essays import essay

    rng = random.Random(0)
    paragraphs = zip(essay("a", words).split("\n\n"), essay("b", words).split("\n\n"), strict=True)
    copy = [
        own if n % 2 else " ".join(word if rng.random() > 0.1 else "altered" for word in taken.split())
        for n, (taken, own) in enumerate(paragraphs)
    ]
    others = {name: essay(name, words) for name in "acd"}
    return checked(course, "Theses", others | {"b": "\n\n".join(copy)})


def checked(course, name, texts):
    from django.db import transaction

    from tests.support import checks

    assignment = course.assignments.create(name=name, paraphrase=False)
    with transaction.atomic():
        checks.add_work(assignment, texts)
    return checks.check(assignment)


def fill_queue(count):
    """A hundred flagged pairs to an assignment and five assignments to a course, over a year."""
    from datetime import timedelta

    from django.db import transaction
    from django.utils import timezone

    from tests.support import checks
    from webapp.courses.models import Course
    from webapp.review.models import Case
    from webapp.scans.rulings import Decision

    rng = random.Random(0)
    with transaction.atomic():
        for number in range(count // 100):
            course = Course.objects.get_or_create(name=f"Course {number // 5}")[0]
            assignment = course.assignments.create(name=f"Essay {number}")
            work = checks.add_work(assignment, {f"Student {n}": "" for n in range(60)}).values()
            made = timezone.now() - timedelta(days=rng.randrange(365))
            figures = {"assignment": assignment, "flagged": True, "created_at": made}
            Case.objects.bulk_create(
                Case(a=a, b=b, score=rng.uniform(0.5, 1), decision=rng.choice(Decision.values), **figures)
                for a, b in rng.sample(list(itertools.combinations(work, 2)), 100)
            )


def requests(scan, thesis_scan):
    """Each page's name, address and posted data."""
    from django.urls import reverse

    def address(name, *things):
        return reverse(name, args=[thing.pk for thing in things])

    assignment, pair, long = scan.assignment, scan.pairs.exclude(group=None).first(), thesis_scan.pairs.get(rank=1)
    report, strangers = assignment.get_absolute_url(), assignment.submissions.order_by("-pk")[:2]
    pages = {
        "report": report,
        "report, searched": f"{report}?q=student+00&sort=name",
        "report, not flagged": f"{report}?show=near",
        "report, not flagged, searched": f"{report}?show=near&q=student+00&sort=name",
        "report, lowest thresholds": f"{report}?score=0.01&cosine=0.01",
        "progress": address("scans:progress", assignment),
        "by student": address("scans:students", assignment),
        "pair": pair.get_absolute_url(),
        "any two": address("scans:pair", *strangers),
        "submission": address("scans:submission", pair.a),
        "files": address("courses:submissions", assignment),
        "course": address("courses:course", assignment.course),
        "home": "/",
        "review queue": address("review:queue"),
        "review trends": address("review:trends"),
        "recurring pairs": address("review:recurring"),
        "group decision": address("review:group", assignment, pair.a),
        "audit log": address("review:audit"),
        "thesis pair": long.get_absolute_url(),
        "thesis pair, by passage": f"{long.get_absolute_url()}?view=passages",
        "thesis, any two": address("scans:pair", *thesis_scan.assignment.submissions.filter(name__in=["c", "d"])),
        "thesis": address("scans:submission", long.a),
    }
    yield from ((name, page, None) for name, page in pages.items())
    yield "search", address("scans:search", assignment), {"query": pair.a.text}
    yield "course search", address("scans:course_search", assignment.course), {"query": pair.a.text[:200]}


def measure(client, address, data):
    """The median wall and CPU time in ms, and the number of queries."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    times = []
    for _ in range(RUNS):
        wall, cpu = time.perf_counter(), time.process_time()
        with CaptureQueriesContext(connection) as queries:
            response = client.post(address, data) if data else client.get(address)
        times.append((1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)))
        assert response.status_code == 200, address
    return *map(statistics.median, zip(*times, strict=True)), len(queries)


def run(arguments):
    from django.core.management import call_command
    from django.test import Client
    from django.urls import reverse

    from webapp.accounts.models import User

    call_command("migrate", verbosity=0)
    admin = User.objects.create_user("admin@example.edu", role="admin")
    course = admin.courses.create(name="Benchmark")
    scans = large_class(course, arguments.submissions), theses(course, arguments.thesis)
    fill_queue(arguments.cases)
    client = Client(SERVER_NAME="localhost")
    client.force_login(admin)
    client.post(reverse("courses:hide_names"), {"hide": "yes" if arguments.hide_names else "no"})

    print(f"{scans[0].compared_count:,} submissions, {scans[0].flagged_count:,} of their pairs flagged")
    print(f"{'page':32}{'ms':>7}{'CPU ms':>8}{'queries':>9}")
    slow = False
    for name, address, data in requests(*scans):
        wall, cpu, queries = measure(client, address, data)
        over = wall > (THESIS_BUDGET_MS if name.startswith("thesis") else BUDGET_MS)
        slow |= over
        print(f"{name:32}{wall:7.0f}{cpu:8.0f}{queries:9}{'  over budget' * over}", flush=True)
    return slow


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--submissions", type=int, default=2000)
    parser.add_argument("--cases", type=int, default=10_000, help="flagged pairs on the dashboard")
    parser.add_argument("--thesis", type=int, default=20_000, help="words in each thesis")
    parser.add_argument("--hide-names", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DJANGO_SETTINGS_MODULE": "webapp.settings", "PLAGCHECK_DATA_DIR": folder}
        django.setup()
        sys.exit(run(arguments))


if __name__ == "__main__":
    main()
