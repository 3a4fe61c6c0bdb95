"""How long it takes to read a class's essays in each format.

    python -m benchmarks.reading [--essays 1000] [--words 500] [--formats docx pdf] [--processes 2]

The essays are made-up words. Exits 1 when a file is misread, or when 1,000 essays miss their target.
"""

import argparse
import os
import random
import tempfile
import time
from pathlib import Path

from plagcheck.reading import Document, read_many
from tests.support import documents

TARGET_SECONDS = {"docx": 5, "pdf": 15, "typeset": 15}  # for 1,000 essays on two cores
BUILDERS = {
    "txt": str.encode,
    **{name: getattr(documents, name) for name in ("docx", "pdf", "typeset", "doc", "odt", "rtf", "html", "pptx")},
}


def make_essays(count: int, words: int) -> list[str]:
    rng = random.Random(0)
    vocabulary = ["".join(rng.choices("etaoinshrdlucmfwyp", k=rng.randint(2, 8))) for _ in range(5000)]

    def paragraph() -> str:
        return " ".join(" ".join(rng.choices(vocabulary, k=20)).capitalize() + "." for _ in range(5))

    return ["\n\n".join(paragraph() for _ in range(max(words // 100, 1))) for _ in range(count)]


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def measure(name: str, essays: list[str], processes: int | None) -> tuple[float, float, int]:
    """Seconds, CPU seconds, and how many essays came back word for word."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(number)) for number in range(len(essays))]
        for path, essay in zip(paths, essays, strict=True):
            path.write_bytes(BUILDERS[name](essay))
        start, cpu_start = time.perf_counter(), cpu_seconds()
        results = list(read_many(paths, processes=processes))
        seconds, cpu = time.perf_counter() - start, cpu_seconds() - cpu_start
    pairs = zip(results, essays, strict=True)
    return seconds, cpu, sum(isinstance(got, Document) and got.text.split() == essay.split() for got, essay in pairs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--essays", type=int, default=1000)
    parser.add_argument("--words", type=int, default=500)
    parser.add_argument("--formats", nargs="+", choices=BUILDERS, default=["docx", "pdf"], help="typeset: Typst's PDF")
    parser.add_argument("--processes", type=int)
    args = parser.parse_args()
    essays = make_essays(args.essays, args.words)
    failed = False
    for name in args.formats:
        seconds, cpu, right = measure(name, essays, args.processes)
        print(f"{name:8}{seconds:7.2f} s{cpu:7.2f} s of CPU   {right} of {len(essays)} read word for word")
        failed |= right < len(essays) or (len(essays) == 1000 and seconds > TARGET_SECONDS.get(name, seconds))
    return failed


if __name__ == "__main__":
    raise SystemExit(main())
