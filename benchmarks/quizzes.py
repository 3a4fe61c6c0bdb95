"""Does `plagcheck compare` find the students who shared answers in a real test, and only them?

    python -m benchmarks.quizzes QUIZZES [--seeds N ...]

QUIZZES is quizzes.jsonl.gz, as docs/tests.md describes, with synonyms.json beside it.

Each test is handed over as a form's CSV, with no answer key and no option. Planted in it are pairs of these kinds:

half     a written test of 4 to 10 short answers, half of them copied word for word
two      the same, with two answers of twelve words or more copied, and some of their words swapped
choices  40 multiple-choice questions in a class of 150, four fifths of them copied from a student with ten odd answers

`others/1000` counts the other flagged pairs for each 1,000 students. The written tests hold some real copying.
"""

import argparse
import csv
import gzip
import json
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mode

from benchmarks.peers.classes import Disguiser
from plagcheck.cli import main

Planted = dict[frozenset[int], str]  # two rows -> kind


def plant(test: dict, rng: random.Random, disguiser: Disguiser) -> tuple[list[list[str]], Planted]:
    rows = [list(row) for row in rng.sample(test["rows"], min(150, len(test["rows"])))]
    usual, planted = [mode(column) for column in zip(*rows, strict=True)], {}
    for kind in ["half", "two"] if test["set"] == "written" else ["choices"] * 3:
        free = [n for n in range(len(rows)) if not any(n in pair for pair in planted)]
        shortest = 12 if kind == "two" else 1
        takes = {n: [q for q, answer in enumerate(rows[n]) if len(answer.split()) >= shortest] for n in free}
        wanted = {"half": (len(usual) + 1) // 2, "two": 2, "choices": 32}[kind]
        odd = {n: sum(answer != common for answer, common in zip(rows[n], usual, strict=True)) for n in free}
        source = rng.choice([n for n in free if len(takes[n]) >= wanted and (kind != "choices" or odd[n] >= 10)])
        copier = rng.choice([n for n in free if n != source])
        for question in rng.sample(takes[source], wanted):
            answer = rows[source][question]
            rows[copier][question] = disguiser.spin(answer, 0.3) if kind == "two" else answer
        planted[frozenset((source, copier))] = kind
    return rows, planted


def flagged(questions: list[str], rows: list[list[str]]) -> set[frozenset[int]]:
    with tempfile.TemporaryDirectory() as folder:
        test, report = Path(folder, "test.csv"), Path(folder, "report.json")
        with test.open("w", newline="", encoding="utf-8") as out:
            lines = (
                ["2026/03/02 9:00:00 AM", f"s{n}@school.example", f"Pupil {n}", *row] for n, row in enumerate(rows)
            )
            csv.writer(out).writerows([["Timestamp", "Email Address", "Name", *questions], *lines])
        main(["compare", str(test), "--format", "json", "-o", str(report)])
        pairs = json.loads(report.read_text(encoding="utf-8"))["pairs"]
    return {frozenset(int(pair[side].split()[-1]) for side in "ab") for pair in pairs if pair["flagged"]}


def load(data: Path) -> tuple[list[dict], dict[str, list[str]]]:
    """The tests, and the synonyms."""
    tests = list(map(json.loads, gzip.decompress(data.read_bytes()).splitlines()))
    return tests, json.loads(data.with_name("synonyms.json").read_text(encoding="utf-8"))


def classes(data: Path, seeds: list[int]) -> Iterator[tuple[dict, list[list[str]], Planted]]:
    tests, synonyms = load(data)
    for rng in map(random.Random, seeds):
        for test in tests:
            for _ in range(1 if test["set"] == "written" else 2):
                yield test, *plant(test, rng, Disguiser(rng, "", synonyms))


def figures(data: Path, seeds: list[int]) -> dict[str, float]:
    found, others, students = defaultdict(list), Counter(), Counter()
    for test, rows, planted in classes(data, seeds):
        flags = flagged(test["questions"], rows)
        for pair, kind in planted.items():
            found[kind].append(pair in flags)
        others[test["set"]] += len(flags - planted.keys())
        students[test["set"]] += len(rows)
    shares = {kind: sum(hits) / len(hits) for kind, hits in found.items()}
    return shares | {f"{name} others/1000": 1000 * others[name] / count for name, count in students.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4])
    parser.add_argument("data", type=Path, metavar="QUIZZES")
    args = parser.parse_args()
    print("  ".join(f"{key} {value:.2f}" for key, value in figures(args.data, args.seeds).items()))
