"""Read and compare a large class of programming projects.

    python -m benchmarks.projects [--students 1000] [--lines 2000] [--language java]

The programs are made up. Each project has a starter file and four of its own, and one in fifty is a renamed copy.
Exits 1 past 60 s or 2 GB, or if the flags are not the copies.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.programs import SYNTAXES, program, renamed, written

MOST_SECONDS, MOST_MB = 60, 2048
FILES, LINES_OF_A_FUNCTION, COPY_EVERY = 5, 22, 50


def write(folder, students, lines, language):
    functions = max(1, round(lines / FILES / LINES_OF_A_FUNCTION))

    def file(seed):
        comments = [f"step {step} of part {hash(seed) % 97}" for step in range(functions)]
        return written(program(seed, functions), language, comments=comments)

    starter, own, total = file((0, 0)), [], 0
    for student in range(students):
        own = list(map(renamed, own)) if student % COPY_EVERY == 1 else [file((student, n)) for n in range(1, FILES)]
        (folder / str(student)).mkdir()
        for number, text in enumerate([starter, *own]):
            (folder / str(student) / f"part{number}.{SYNTAXES[language].suffix}").write_text(text)
            total += text.count("\n") + 1
    return total


def measure(folder):
    """In a process of its own, so that its peak of memory is the check's alone."""
    start = time.perf_counter()
    from plagcheck import compare, read

    report = compare({own.name: [read(path) for path in sorted(own.iterdir())] for own in folder.iterdir()})
    flagged = [sorted(map(int, (pair.a, pair.b))) for pair in report.pairs if pair.flagged and pair.passages]
    usage = resource.getrusage(resource.RUSAGE_SELF)
    figures = time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(json.dumps([*figures, sorted(flagged)]))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--lines", type=int, default=2000)
    parser.add_argument("--language", default="java", choices=SYNTAXES)
    parser.add_argument("--measure", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        return measure(options.measure)
    with tempfile.TemporaryDirectory() as folder:
        lines = write(Path(folder), options.students, options.lines, options.language)
        answer = subprocess.check_output([sys.executable, "-m", "benchmarks.projects", "--measure", folder])
    seconds, cpu, megabytes, flagged = json.loads(answer)
    copies = [[student - 1, student] for student in range(1, options.students, COPY_EVERY)]
    print(f"{options.students:,} projects, {lines:,} lines: {seconds:.1f} s ({cpu:.1f} s of CPU), {megabytes:,.0f} MB")
    print(f"{len(flagged)} pairs flagged, and {len(copies)} planted")
    sys.exit(seconds > MOST_SECONDS or megabytes > MOST_MB or flagged != copies)


if __name__ == "__main__":
    main()
