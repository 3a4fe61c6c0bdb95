"""What a teacher waits for, side by side with version 0.1.0, which is taken from this repository's history.

    python -m benchmarks.released DATA [command-line] [first-check] [late-hand-in] [--rounds N]

The two versions take turns, each run in a process of its own, and the medians are shown. Both have their bytecode
cached, as an installed package has. Exits 1 if a target is missed.
"""

import argparse
import io
import os
import pickle
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.generated import real_essays
from plagcheck.matching.paraphrase import embed
from tests.support import documents

RELEASED = "d56c424"
ROOT = Path(__file__).parents[1]

# These run under both versions. Each is given a pickle, and prints its seconds.
FIRST_CHECK = """
import pickle, sys, time
texts = pickle.load(open(sys.argv[1], "rb"))
start = time.perf_counter()
from plagcheck import compare
assert compare(texts).paraphrase_checked
print(time.perf_counter() - start)
"""
LATE_HAND_IN = """
import pickle, sys, time
from plagcheck import compare
from plagcheck.matching.paraphrase import Embedding
texts, stored = pickle.load(open(sys.argv[1], "rb"))
kept = {name: Embedding.from_bytes(data) for name, data in stored.items()}
kept = getattr(compare({name: texts[name] for name in kept}, embeddings=kept), "embeddings", kept)
start = time.perf_counter()
assert compare(texts, embeddings=kept).paraphrase_checked
print(time.perf_counter() - start)
"""


def command_line(essays, folder):
    for kind, content in ("txt", str.encode), ("docx", documents.docx):
        (folder / kind).mkdir()
        for name, text in named(essays[:120]).items():
            (folder / kind / f"{name}.{kind}").write_bytes(content(text))
        for form in "table", "json":
            arguments = ["-m", "plagcheck", "compare", kind, "--no-paraphrase", "--format", form, "--output", "out"]
            yield f"command line, 120 {kind} files, as {form}", arguments, 0.6


def first_check(essays, folder):
    (folder / "first").write_bytes(pickle.dumps(named(essays[:120])))
    yield "first check of 120 essays, with paraphrase", ["-c", FIRST_CHECK, "first"], 0.5


def late_hand_in(essays, folder):
    texts = named(essays[:1001])
    stored = {name: each.to_bytes() for name, each in zip(texts, embed(essays[:1000]), strict=False)}
    (folder / "late").write_bytes(pickle.dumps((texts, stored)))
    yield "one late hand-in to 1,000, with paraphrase", ["-c", LATE_HAND_IN, "late"], 1 / 3


CASES = {"command-line": command_line, "first-check": first_check, "late-hand-in": late_hand_in}


def named(essays):
    return {f"Student {number}": text for number, text in enumerate(essays, 1)}


def seconds(source, arguments, folder):
    """What the run prints, or else how long it took."""
    environment = os.environ | {"PYTHONPATH": str(source), "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    printed = subprocess.check_output([sys.executable, *arguments], cwd=folder, env=environment)
    return float(printed) if printed else time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("cases", nargs="*", help=", ".join(CASES))
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    essays, missed = max(real_essays(options.data).values(), key=len), False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.check_output(["git", "archive", RELEASED, "plagcheck"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder / "released", filter="data")
        for case in options.cases or CASES:
            for label, arguments, target in CASES[case](essays, folder):
                sources = folder / "released", ROOT
                rounds = [[seconds(each, arguments, folder) for each in sources] for _ in range(1 + options.rounds)]
                old, new = map(median, zip(*rounds[1:], strict=True))  # the first round fills the caches
                print(f"{label:<44} 0.1.0 {old:6.2f} s   now {new:6.2f} s   {new / old:.2f} (target {target:.2f})")
                missed |= new > target * old
    sys.exit(missed)


if __name__ == "__main__":
    main()
