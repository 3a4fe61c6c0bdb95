"""Time every feature through every interface, small and large. Each part says how long it took.

    python -m benchmarks [--data CLASSES] [NAME ...]

CLASSES is a folder of real essays, as docs/detection.md describes. Without it, the benchmarks that need it are left
out. Exits 1 if any benchmark misses its target.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

DATA = "CLASSES"
BENCHMARKS = {
    "peers": ["peers.speed", DATA],
    "released": ["released", DATA],
    "shapes": ["shapes"],
    "paraphrase": ["paraphrase", "speed", DATA],
    "languages": ["languages", f"{DATA}/../languages.jsonl"],
    "archive": ["archive", DATA],
    "dedupe": ["dedupe", DATA],
    "reading": ["reading"],
    "plain-prose": ["plain_prose", f"{DATA}/../languages.jsonl"],
    "fuzz-text": ["fuzz_text", "--seconds", "60"],
    "intake": ["intake"],
    "interfaces": ["interfaces", "essays", "code", "tests", "duplicates", "archive"],
    "interfaces-paraphrase": ["interfaces", "paraphrase", "languages", "--data", DATA],
    "workers": ["workers"],
    "search": ["search", DATA],
    "quizzes": ["quizzes", f"{DATA}/../quizzes.jsonl.gz"],
    "quiz-speed": ["quiz_speed"],
    "pages-usual": ["pages", "essays", "programs", "test", "--submissions", "200"],
    "pages": ["pages"],
    "dashboard": ["dashboard"],
    "uploads": ["uploads"],
    "load": ["load"],
    "pdfs": ["pdfs"],
    "projects": ["projects"],
    "programs": ["peers.programs", f"{DATA}/../programs.jsonl.gz"],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--data", type=Path)
    options = parser.parse_args()
    if unknown := set(options.names) - BENCHMARKS.keys():
        parser.error(f"there is no benchmark named {min(unknown)}")
    missed = []
    for name in options.names or BENCHMARKS:
        module, *arguments = BENCHMARKS[name]
        print(f"\n== {name}", flush=True)
        if any(DATA in argument for argument in arguments) and not options.data:
            print("left out: it needs --data")
            continue
        arguments = [argument.replace(DATA, str(options.data)) for argument in arguments]
        started = time.perf_counter()
        if subprocess.run([sys.executable, "-m", f"benchmarks.{module}", *arguments], check=False).returncode:
            missed.append(name)
        print(f"({name} took {time.perf_counter() - started:.0f} s)", flush=True)
    sys.exit(f"Missed or failed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
