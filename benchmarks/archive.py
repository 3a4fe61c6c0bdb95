"""The archive: how fast it indexes, its disk, and what it adds to the check of a class of 120.

    python -m benchmarks.archive CLASSES [--sizes 100000 1000000] [--keep FOLDER] [--prompts N] [--seed N]

Each archive holds generated essays, and 700 real ones on each prompt. A class is 120 other real essays on one prompt,
30 of them replaced by copies from the archive. Times are of the command line, from start to end. With --keep, the
archives and their building figures stay in that folder, and are used again.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from benchmarks.generated import Generator, real_essays
from benchmarks.peers.classes import Disguiser
from plagcheck.scratch import scratch_folder

ARCHIVED, CLASS, EACH, KINDS = 700, 120, 10, ("verbatim", "spun", "paragraph")
# The generator learns from these prompts, and the classes are on the others: it must not rewrite a class's essays.
FOR_GENERATOR = ("cell-phones-at-school", "community-service", "extracurricular", "face-on-mars")


def run(*arguments):
    """The output, seconds, CPU seconds and peak MB of a command."""
    # By way of a small parent, since a child's peak memory starts from that of the process that forked it.
    meter = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); "
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, file=sys.stderr)"
    )
    started = time.perf_counter()
    command = [sys.executable, "-c", meter, sys.executable, "-m", "plagcheck", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout, time.perf_counter() - started, *map(float, done.stderr.splitlines()[-1].split())


def write(file, texts):
    file.writelines(json.dumps({"id": name, "text": text}) + "\n" for name, text in texts.items())
    return sum(len(text.encode()) for text in texts.values())


def build(folder, size, essays, scratch):
    record = folder.with_suffix(".json")
    if not record.exists():
        generator = Generator([text for prompt in FOR_GENERATOR for text in essays[prompt]])
        real = {f"{p}-{n}": text for p in essays.keys() - FOR_GENERATOR for n, text in enumerate(essays[p][:ARCHIVED])}
        with (scratch / "all.jsonl").open("w") as file:
            text = write(file, real)  # first, as the index favours the newest holders of a phrase
            for start in range(0, size, 10_000):
                made = generator.essays(min(10_000, size - start), start)
                text += write(file, {f"made-{start + n}": each for n, each in enumerate(made)})
        _, seconds, cpu, peak = run("archive", "add", folder, scratch / "all.jsonl")
        (scratch / "all.jsonl").unlink()
        disk = sum(path.stat().st_size for path in folder.iterdir())
        figures = {"a second": (size + len(real)) / seconds, "CPU s": cpu, "peak MB": peak, "disk / text": disk / text}
        record.write_text(json.dumps(figures))
    return json.loads(record.read_text())


def class_on(prompt, essays, data, rng):
    """Its texts, the kind of each planted pair, and the options that hand out the prompt's reading."""
    reading = data / "readings" / f"{prompt}.txt"
    synonyms = json.loads((data.parent / "synonyms.json").read_text(encoding="utf-8"))
    disguiser = Disguiser(rng, reading.read_text(encoding="utf-8") if reading.exists() else "", synonyms)
    texts = {f"student-{n}": text for n, text in enumerate(rng.sample(essays[ARCHIVED:], CLASS))}
    originals, planted = iter(rng.sample(range(ARCHIVED), ARCHIVED)), {}
    for name, kind in zip(texts, KINDS * EACH, strict=False):
        copy = None
        while not copy:
            copy = disguiser.copy(kind, essays[original := next(originals)], texts[name])
        texts[name], planted[name, f"{prompt}-{original}"] = copy, kind
    return texts, planted, ["--template", reading] * reading.exists()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--prompts", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-templates", action="store_true", help="keep the readings from the check")
    options = parser.parse_args()
    essays, met, added = real_essays(options.data), True, []
    with scratch_folder() as scratch:
        for size in options.sizes:
            folder = (options.keep or scratch) / f"archive-{size}"
            built = build(folder, size, essays, scratch)
            print(f"{size:,} essays, indexing: " + ", ".join(f"{value:,.2f} {key}" for key, value in built.items()))
            rng, found, false, costs = random.Random(options.seed), Counter(), [], []
            for prompt in sorted(essays.keys() - FOR_GENERATOR)[: options.prompts]:
                texts, planted, template = class_on(prompt, essays[prompt], options.data, rng)
                with (scratch / "class.jsonl").open("w") as file:
                    write(file, texts)
                check = ["compare", scratch / "class.jsonl", "--no-paraphrase", "--format", "json"]
                check += [] if options.no_templates else template
                (_, alone, alone_cpu, _), (out, seconds, cpu, peak) = run(*check), run(*check, "--archive", folder)
                flagged = {(pair["a"], pair["b"]) for pair in json.loads(out)["pairs"] if pair["flagged"]}
                found.update(planted[pair] for pair in flagged & planted.keys())
                false.append(len(flagged - planted.keys()))
                costs.append((seconds - alone, cpu - alone_cpu, seconds, peak))
            more, more_cpu, whole, _ = map(statistics.median, zip(*costs, strict=True))
            peak, recall = max(cost[-1] for cost in costs), {kind: found[kind] / EACH / len(costs) for kind in KINDS}
            print(f"  a class: {more:.2f} s more ({more_cpu:.2f} CPU s), {whole:.2f} s in all, {peak:.0f} MB at most")
            print("  found: " + ", ".join(f"{kind} {share:.2f}" for kind, share in recall.items()))
            print(f"  false pairs in each class: {false}", flush=True)
            added.append(more)
            met &= built["a second"] >= 2000 and built["disk / text"] <= 1 and more < 5 and peak < 1000
            met &= min(recall.values()) >= 0.95 and max(false) <= 2
    sys.exit(not met or added[-1] >= 1.5 * added[0])


if __name__ == "__main__":
    main()
