"""Break files of every format at random, and count what the readers make of them.

    python -m benchmarks.fuzz_reading [--seconds 120] [--seed 0] [MORE_FILES...]

Exits 1, and keeps the file, when a reader hangs, crashes or gives text that could not be stored.
"""

import argparse
import os
import random
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

from plagcheck.messages import code_of
from plagcheck.reading import Document, Limits, ReadError, Status, read_many
from tests.support import documents
from tests.support.reading import ESSAY, mutate

FORMATS = ["docx", "doc", "odt", "rtf", "pdf", "typeset", "pptx", "pages", "html", "ipynb", "photo"]
FIXTURES = Path(__file__).parents[1] / "tests/plagcheck/reading/fixtures"
BATCH = 500


def outcome(result: Document | ReadError) -> str:
    if isinstance(result, Document):
        return "FAULT: control character" if "\0" in result.text or "\x1e" in result.text else "read"
    if code_of(result.message) == "reading.crashed":
        return "FAULT: crash"
    return "FAULT: hang" if result.status == Status.TOO_SLOW else result.status


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    os.environ["PLAGCHECK_OCR"] = "off"  # tesseract would take all the time, and sees only pixels
    seeds = [getattr(documents, name)(ESSAY) for name in FORMATS]
    seeds += [path.read_bytes() for path in [*FIXTURES.glob("flood.*"), *args.files]]
    rng, folder, counts = random.Random(args.seed), Path(tempfile.mkdtemp()), Counter[str]()
    end = time.monotonic() + args.seconds
    while time.monotonic() < end:
        paths = [folder / str(number) for number in range(BATCH)]
        for path in paths:
            path.write_bytes(mutate(rng.choice(seeds), rng))
        for path, result in zip(paths, read_many(paths, Limits(read_seconds=20)), strict=True):
            counts[kind := outcome(result)] += 1
            if kind.startswith("FAULT"):
                print(kind, path.rename(folder / f"fault-{counts.total()}"))
    print(f"{counts.total():,} files:", ", ".join(f"{count:,} {kind}" for kind, count in counts.most_common()))
    if any(kind.startswith("FAULT") for kind in counts):
        return 1
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
