"""From the end of an upload to its wording report, on a real `serve` with warm workers.

    python -m benchmarks.workers [--essays FILE.jsonl...] [--repeats 3] [--only reports|scaling]

Essays are generated, unless files are given that have a JSON object with a "text" on each line.
"""

import argparse
import itertools
import json
import statistics
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support import documents
from tests.support.essays import essay, zipped
from tests.support.site import Site
from tests.support.visitor import Visitor


@contextmanager
def timer(workers):
    """Yields a function that uploads files and returns the assignment and the seconds that its report took."""
    with tempfile.TemporaryDirectory() as folder, Site(folder, PLAGCHECK_WORKERS=workers) as site:
        teacher = Visitor(site.start())
        site.workers(workers)

        def timed(files, assignment=None):
            assignment = teacher.upload(files, assignment or site.call("new_assignment"))
            assert site.finished(assignment, 900, every=0.5)["state"] == "done", site.log()
            return assignment, site.call("seconds_to_report", assignment)

        yield timed


def download(texts, suffix, write):
    return {"class.zip": zipped({f"Student {number}": text for number, text in enumerate(texts)}, suffix, write)}


def show(label, seconds):
    print(f"{label:<44}{statistics.median(seconds):6.2f} s  ({min(seconds):.2f} to {max(seconds):.2f})", flush=True)
    return statistics.median(seconds)


def reports(texts, repeats):
    with timer(workers=2) as timed:
        for size in (120, 1000):
            files = download(texts[:size], ".docx", documents.docx)
            runs = [timed(files) for _ in range(repeats)]
            show(f"{size:,} docx files", [seconds for _, seconds in runs])
        late = {"Late Student.docx": documents.docx(texts[1000])}
        show("one late hand-in to the 1,000", [timed(late, assignment)[1] for assignment, _ in runs])


def scaling(texts, repeats):
    """Photos of work, for which nearly all the time goes on OCR."""
    files = download([text[:1000] for text in texts[:24]], ".png", documents.photo)
    medians = []
    for workers in (1, 2):
        with timer(workers) as timed:
            medians.append(show(f"24 photos, {workers} worker(s)", [timed(files)[1] for _ in range(repeats)]))
    print(f"two workers are {medians[0] / medians[1]:.2f} times as fast as one")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--essays", type=Path, nargs="+", default=[])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", choices=["reports", "scaling"])
    options = parser.parse_args()
    given = (json.loads(line)["text"] for path in options.essays for line in path.read_bytes().splitlines())
    texts = list(itertools.islice(itertools.chain(given, (essay(seed, 450) for seed in itertools.count())), 1001))
    for measure in (reports, scaling):
        if options.only in (None, measure.__name__):
            measure(texts, options.repeats)


if __name__ == "__main__":
    main()
