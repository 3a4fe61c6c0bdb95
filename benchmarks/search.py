"""How often a search for an exact sentence puts its essay first, in an assignment and across a course.

    python -m benchmarks.search CLASSES [--searches 80] [--size 60] [--seed 0]

The course has an assignment of real essays for each of four prompts. Each search is for a random sentence of at least
five words that one essay of the course alone has. Exits 1 if more than one search in 80 misses.
"""

import argparse
import random
import re
import sys
from pathlib import Path

from benchmarks.peers.classes import read_jsonl, sentences
from benchmarks.site import django_site

PROMPTS, FEWEST_WORDS = 4, 5


def plain(text):
    return " ".join(re.findall(r"\w+", text.lower()))


def measure(options):
    from tests.support import checks
    from webapp.accounts.models import User
    from webapp.courses.models import Course, Submission
    from webapp.scans.searching import search

    rng, course = random.Random(options.seed), Course.objects.create(name="Essays")
    user = User.objects.create_user("teacher@example.edu")
    for path in rng.sample(sorted((options.classes / "essays").glob("*.jsonl")), PROMPTS):
        assignment = course.assignments.create(name=path.stem, paraphrase=False)
        checks.add_work(assignment, {each["id"]: each["text"] for each in rng.sample(read_jsonl(path), options.size)})
        checks.check(assignment)
    work = list(Submission.objects.order_by("pk").prefetch_related("documents"))
    texts = [plain(each.text) for each in work]
    first = {"in an assignment": [], "across the course": []}
    while len(first["in an assignment"]) < options.searches:
        sought = rng.choice(work)
        sentence = rng.choice(sentences(sought.text))
        if len(sentence.split()) >= FEWEST_WORDS and sum(plain(sentence) in text for text in texts) == 1:
            scopes = sought.assignment, course
            for results, scope in zip(first.values(), scopes, strict=True):
                found, total = search(user, scope, sentence, "sublinear", 20)
                results.append(bool(total) and found[0].submission == sought)
    return first


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("classes", type=Path)
    parser.add_argument("--searches", type=int, default=80)
    parser.add_argument("--size", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with django_site():
        first = measure(options)
    for scope, results in first.items():
        print(f"First {scope}: {sum(results)} of {len(results)}")
    sys.exit(any(80 * results.count(False) > len(results) for results in first.values()))


if __name__ == "__main__":
    main()
