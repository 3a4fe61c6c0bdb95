"""Time, peak memory and pairs listed for the wording check on awkward classes, each in a process of its own.

    python -m benchmarks.shapes [SHAPE ...]

The texts are generated. Memory includes the texts themselves and the libraries.
"""

import multiprocessing
import resource
import sys
import time

from tests.support.essays import essay


def essays(count, words=400, tag=""):
    return [essay((tag, number), words) for number in range(count)]


SHAPES = {
    "500-identical": lambda: ([essay(0, 400)] * 500, []),
    "1000-with-handout": lambda: ([f"{essay('handout', 2500)}\n\n{text}" for text in essays(1000)], []),
    "50-theses": lambda: (essays(50, 80_000), []),
    "repeated-sentence": lambda: ([essay(0, 14) * 6000] * 2 + essays(30), []),
    "50000-sources": lambda: (essays(120), essays(50_000, tag="past")),
    "100000-essays": lambda: (essays(100_000), []),
}


def measure(shape):
    from plagcheck import compare

    texts, sources = ({f"{side}{n}": text for n, text in enumerate(part)} for side, part in enumerate(SHAPES[shape]()))
    start = time.perf_counter()
    report = compare(texts, sources=sources, paraphrase=False)
    flagged = [pair.evidence for pair in report.pairs if pair.flagged]
    seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{shape:20}{seconds:8.2f} s{peak:7.0f} MiB{len(report.pairs):9,} pairs{len(flagged):7,} flagged", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or SHAPES:
        process = multiprocessing.get_context("spawn").Process(target=measure, args=(name,))
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(process.exitcode)
