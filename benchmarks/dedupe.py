"""Duplicate detection: what it finds among real essays, and its time beside rensa and datasketch.

    python -m benchmarks.dedupe CLASSES [--size 100000]

The peers are used if they can be imported. Each is timed from texts to clusters, on four-word shingles with 128 hashes.
"""

import argparse
import random
import sys
import time
from importlib.util import find_spec
from pathlib import Path

from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from benchmarks.generated import Generator, real_essays
from plagcheck import dedupe

CHANGED, THRESHOLD, HASHES, BANDS = 0.05, 0.5, 128, 32


def with_copies(texts, count, rng):
    """The texts, then a copy of each of the first few with words replaced at random."""
    vocabulary = " ".join(texts[:200]).split()
    copies = []
    for text in texts[:count]:
        words = text.split()
        for place in rng.sample(range(len(words)), round(CHANGED * len(words))):
            words[place] = rng.choice(vocabulary)
        copies.append(" ".join(words))
    return texts + copies


def judged(clusters, total, copies):
    """The share of copies that are with their original, and the clusters that join anything else."""
    originals = total - copies
    found = sum(member >= originals and member - originals in cluster for cluster in clusters for member in cluster)
    return found / copies, sum(len({member % originals for member in cluster}) > 1 for cluster in clusters)


def with_plagcheck(texts):
    clusters = dedupe({str(number): text for number, text in enumerate(texts)})
    return [{int(member.path) for member in cluster.members} for cluster in clusters]


def shingles(text):
    words = text.lower().split()
    return list(map(" ".join, zip(words, words[1:], words[2:], words[3:], strict=False)))


def with_rensa(texts):
    from rensa import RMinHash, RMinHashLSH

    sketches = RMinHash.from_token_sets(map(shingles, texts), HASHES, 42)
    index = RMinHashLSH(THRESHOLD, HASHES, BANDS)
    index.insert_many(sketches)
    return joined(sketches, index.query_all(sketches))


def with_datasketch(texts):
    from datasketch import MinHash, MinHashLSH

    sketches = MinHash.bulk(([each.encode() for each in shingles(text)] for text in texts), num_perm=HASHES)
    index = MinHashLSH(num_perm=HASHES, params=(BANDS, HASHES // BANDS))
    for number, sketch in enumerate(sketches):
        index.insert(number, sketch, check_duplication=False)
    return joined(sketches, map(index.query, sketches))


def joined(sketches, near):
    pairs = [(a, b) for a, bs in enumerate(near) for b in bs if a < b and sketches[a].jaccard(sketches[b]) >= THRESHOLD]
    graph = coo_array(([1] * len(pairs), tuple(zip(*pairs, strict=True))), shape=[len(sketches)] * 2)
    labels, clusters = connected_components(graph, directed=False)[1], {}
    for a, b in pairs:
        clusters.setdefault(labels[a], set()).update((a, b))
    return list(clusters.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--peers", nargs="*", default=["rensa", "datasketch"])
    options = parser.parse_args()
    rng = random.Random(options.seed)
    real = [text for essays in real_essays(options.data).values() for text in essays]
    rng.shuffle(real)
    copies = len(real) // 4
    found, false = judged(with_plagcheck(with_copies(real, copies, rng)), len(real) + copies, copies)
    print(f"{len(real):,} real essays and {copies:,} copies: {found:.4f} found, {false} false clusters")
    met = found >= 0.99 and not false

    copies = options.size // 10
    texts = with_copies(Generator(real).essays(options.size - copies, options.seed), copies, rng)
    seconds = {}
    for name in ["plagcheck", *filter(find_spec, options.peers)]:
        started, cpu = time.perf_counter(), time.process_time()
        clusters = globals()[f"with_{name}"](texts)
        seconds[name], cpu = time.perf_counter() - started, time.process_time() - cpu
        found, false = judged(clusters, len(texts), copies)
        print(
            f"{name:11}{len(texts):,} texts {seconds[name]:6.2f} s ({cpu:.2f} CPU s), {found:.4f} found, {false} false"
        )
    ours = seconds.pop("plagcheck")
    sys.exit(not met or any(peer < 2 * ours for peer in seconds.values()))


if __name__ == "__main__":
    main()
