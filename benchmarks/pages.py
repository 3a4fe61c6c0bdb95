"""How long every page takes to answer, and in how many queries, for large classes of each kind.

    python -m benchmarks.pages [essays] [programs] [test] [theses] [--submissions 2000] [--only PATTERN] [--keep FOLDER]

The classes are generated, and go through the real upload and check. The pages come from the site's table of URLs, with
the API's lists, and each is timed again with names hidden. Downloads are left to benchmarks.interfaces. With --keep,
the site stays in that folder and is used again. Exits 1 if a page takes 200 ms, or for theses and the API a second.
"""

import argparse
import logging
import re
import sys
from pathlib import Path

from benchmarks import made_up
from benchmarks.site import BUDGET_MS, HEADING, client_of, django_site, in_child, time_page

CLASSES = ("essays", "programs", "test", "theses")
THESIS_WORDS = 20_000
LONG_BUDGET_MS = 1000  # for theses, and for the API, whose lists have a hundred pairs with all their evidence
# Files to download, and what no class makes slower: accounts, and the description of the API.
LEFT_OUT = r"exports:|.*(download|export_student|term_report)|accounts:|openid|api:(api-root|openapi|unknown)"
QUERIES = {
    "scans:report": [
        "page=3",
        "q={name}",
        "q={term}",
        "sort=share",
        "show=near",
        "show=near&q={name}&sort=name",
        "show=near&q={term}",
        "show=near&sort=share",
        "section=Period+2",
        "group={member}",
        "score=0.3",
        "score=0.01&cosine=0.01",
    ],
    "scans:pair": ["view=passages"],
    "scans:students": ["q={name}&sort=name", "section=Period+2"],
    "scans:questions": ["page=7"],
    "courses:submissions": ["q={name}", "show=problems"],
    "courses:students": ["q={name}"],
    "review:queue": ["q={name}"],
    "review:students": ["q={name}"],
    "review:audit": ["q={name}"],
    "privacy:privacy": ["q={name}"],
    "api:list_pairs": ["show=near"],
}


def build(size):
    """One course with an assignment for each class, a second course in the archive, and a library."""
    from tests.support import checks
    from tests.support.essays import zipped
    from tests.support.uploading import hand_in
    from webapp.accounts.models import User
    from webapp.archive import switches
    from webapp.archive.models import Library
    from webapp.courses.models import Course, Kind
    from webapp.scans import teams

    def check(course, name, files, sources=None):
        assignment = course.assignments.create(name=name, paraphrase=False)
        checks.add_work(assignment, sources or {}, Kind.SOURCE)
        hand_in(assignment, files)
        checks.run_jobs()
        return assignment

    admin, teacher, stranger = (
        User.objects.create_user(f"{name}@example.edu", role=role)
        for name, role in (("admin", "admin"), ("teacher", "teacher"), ("stranger", "teacher"))
    )
    switches.turn(admin, on=True)
    Library.objects.create(name="Books")
    elsewhere, course = Course.objects.create(name="Last year"), Course.objects.create(name="This year")
    elsewhere.teachers.add(stranger)
    course.teachers.add(teacher)
    check(elsewhere, "archived", {"class.zip": zipped(made_up.outside("Archived", size))})
    check(course, "essays", {"class.zip": zipped(made_up.essays(size))}, made_up.outside("Source", size))
    check(course, "programs", {"class.zip": zipped(made_up.programs(size), ".py")})
    check(elsewhere, "theses", {"class.zip": zipped(made_up.theses(THESIS_WORDS))})
    test, names = check(course, "test", {"test.csv": made_up.answer_table(size)}), made_up.names(size)
    partners = zip(names[: size // 2 : -1], names[size // 20 :], strict=False)
    teams.declare(test, teacher, "\n".join(map("\t".join, partners)), share_all=False)
    checks.check(test, teacher)


def subjects(scan):
    """What the numbers after each word of a route stand for. Empty where this class has no such thing."""
    from webapp.archive.models import Library, Match
    from webapp.mail.models import Email

    assignment, best = scan.assignment, scan.pairs.get(rank=1)
    grouped, alike = scan.pairs.exclude(group=None).order_by("group").first(), scan.alike_groups()
    match = Match.objects.filter(submission__assignment=assignment).first()
    things = {
        "alike": alike and [assignment, alike[0].members[0]],
        "assignments": [assignment],
        "courses": [assignment.course],
        "groups": grouped and [assignment, grouped.a],
        "libraries": [Library.objects.get()],
        "matches": match and [match],
        "outbox": list(Email.objects.filter(assignment=assignment).order_by("-pk")[:1]),
        "pairs": [best.a, best.b],
        "report": [scan],
        "students": [best.a.students.first()],
        "submissions": [(grouped or best).a, best.b],
        "tables": list(assignment.tables.all()[:1]),
        "uploads": [assignment.uploads.first()],
    }
    things |= dict.fromkeys(["archive-matches", "checks", "emails", "requests"])  # which only take a POST
    return {word: [getattr(thing, "pk", thing) for thing in own or []] for word, own in things.items()}


def requests(scan):
    """Each page's label, address and posted data."""
    from django.urls import reverse

    from tests.support.tour import url_names

    keys, best = subjects(scan), scan.pairs.get(rank=1)
    words = {
        "name": best.a.name[:3],
        "term": next((term["term"] for term in best.top_terms), "absent"),
        "member": keys["submissions"][0],
    }
    seen = set()
    for name, route in url_names():
        if re.match(LEFT_OUT, name) or route in seen:
            continue
        seen.add(route)
        numbers = keys[word[1]] if (word := re.search(r"([\w-]+)/<", route)) else []
        if len(numbers) < route.count("<"):
            continue
        address = reverse(name, args=numbers[: route.count("<")])
        yield name, address, None
        for query in QUERIES.get(name, []):
            yield f"{name}?{query}", f"{address}?{query.format(**words)}", None
        if name in ("scans:search", "scans:course_search"):
            yield f"{name}, a sentence", address, {"query": best.a.text[-200:]}
            yield f"{name}, a whole text", address, {"query": best.a.text}
    strangers = scan.assignment.submissions.work().order_by("-pk").values_list("pk", flat=True)[:2]
    yield "scans:pair, any two", reverse("scans:pair", args=list(strangers)), None


def measure(name, only):
    """Whether each page of a class is within its budget."""
    from webapp.accounts.models import User
    from webapp.scans.models import Scan

    scan = Scan.objects.current().get(assignment__name=name)
    admin, teacher = User.objects.get(role="admin"), scan.assignment.course.teachers.get()
    pages = [page for page in in_child(lambda: list(requests(scan))) if re.search(only, page[0])]
    for hidden in (False, True):
        print(f"\n{name}: {scan.compared_count:,} compared, {scan.flagged_count:,} flagged{', names hidden' * hidden}")
        print(HEADING)
        as_admin, as_teacher = (client_of(user, names_hidden=hidden) for user in (admin, teacher))
        for label, address, data in pages:
            is_api = label.startswith("api:")
            if not (hidden and is_api):
                budget = LONG_BUDGET_MS if is_api or name == "theses" else BUDGET_MS
                yield time_page(as_teacher if label.startswith("mail:") else as_admin, label, address, data, budget)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("classes", nargs="*", metavar="CLASS", help=", ".join(CLASSES))
    parser.add_argument("--submissions", type=int, default=2000)
    parser.add_argument("--only", default="", metavar="PATTERN", help="the pages whose label has this")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with django_site(options.keep, postgres=options.postgres):
        from webapp.accounts.models import User

        if not User.objects.exists():
            in_child(build, options.submissions)
        logging.disable(logging.WARNING)  # of the addresses that only take a POST
        met = [each for name in options.classes or CLASSES for each in measure(name, options.only)]
    sys.exit(False in met)


if __name__ == "__main__":
    main()
