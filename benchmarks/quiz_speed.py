"""Time and peak memory of `plagcheck compare` on a test of 2,000 students by 100 questions.

    python -m benchmarks.quiz_speed

Exits 1 if either test takes over 5 s or 1 GB, or if its planted copy is not the best pair.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.downloads import csv_of
from tests.support.exercises import NAMES, choices, copied, name, sentences

STUDENTS, QUESTIONS = 2000, 100
MOST_SECONDS, MOST_MB = 5, 1000


def mixed(rows):
    """Half are choices, and the rest numbers and phrases, but for five answers of a sentence."""
    for number, (row, written) in enumerate(zip(rows, sentences(STUDENTS, 5), strict=True)):
        numbers = [
            f"{q}.5" if answer == "A" else f"{q + ord(answer) + number % 7 / 10}" for q, answer in enumerate(row[50:75])
        ]
        yield [*row[:50], *numbers, *(f"the {answer} option" for answer in row[75:95]), *written]


def measure(rows):
    with tempfile.TemporaryDirectory() as folder:
        test, report = Path(folder, "test.csv"), Path(folder, "report.csv")
        header = ["Name", "Email", *(f"Question {q}" for q in range(1, QUESTIONS + 1))]
        test.write_bytes(
            csv_of([header, *([name(n), f"p{n}@example.edu", *row] for n, row in enumerate(copied(rows)))])
        )
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "plagcheck", "compare", test, "--format", "csv", "-o", report]
        )
        _, _, usage = os.wait4(process.pid, 0)
        lines = report.read_text(encoding="utf-8").splitlines()
    found, flags = lines[1].startswith(",".join(NAMES[:2])), sum(",yes," in line for line in lines)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, found, flags


def main():
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    rows, missed = choices(STUDENTS, QUESTIONS), False
    for title, answers in (("choices", rows), ("mixed", list(mixed(rows)))):
        seconds, cpu, megabytes, found, flags = measure(answers)
        print(f"{title:8} {seconds:.1f} s ({cpu:.1f} s of CPU)  {megabytes:.0f} MB  {flags} flagged", flush=True)
        missed |= seconds > MOST_SECONDS or megabytes > MOST_MB or not found
    sys.exit(missed)


if __name__ == "__main__":
    main()
