"""What the paraphrase check finds and what it costs. DATA holds essays/PROMPT.jsonl and readings/PROMPT.txt.

python benchmarks/paraphrase.py short             short answers reworded from a source
python benchmarks/paraphrase.py condensed DATA    condensed copies planted among real essays
python benchmarks/paraphrase.py honest DATA       false pairs in honest classes, from 2 essays to 1,000
python benchmarks/paraphrase.py speed DATA [CASE...]

The texts in samples/ are model-written.
"""

import argparse
import json
import random
import resource
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from plagcheck import compare
from plagcheck.matching.paraphrase import Embedding, embed, find_rewordings

SAMPLES = Path(__file__).parent / "samples"


@cache
def embedded(text):
    return embed([text])[0]


@cache
def read_prompts(data):
    """prompt -> (essays, templates)"""
    prompts = {}
    for path in sorted((data / "essays").glob("*.jsonl")):
        with path.open(encoding="utf-8") as lines:
            essays = [json.loads(line)["text"] for line in lines]
        reading = data / "readings" / f"{path.stem}.txt"
        prompts[path.stem] = essays, [reading.read_text(encoding="utf-8")] if reading.exists() else []
    return prompts


def read_samples(name):
    return json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def flagged(texts, sources=(), templates=(), paraphrase=True):
    """Pairs of indexes into the texts followed by the sources."""
    named = {f"{number:05}": text for number, text in enumerate([*texts, *sources])}
    names = list(named)
    report = compare(
        {name: named[name] for name in names[: len(texts)]},
        sources={name: named[name] for name in names[len(texts) :]},
        templates=templates,
        paraphrase=paraphrase,
        embeddings={name: embedded(text) for name, text in named.items()},
    )
    return {(int(pair.a), int(pair.b)) for pair in report.pairs if pair.flagged}


def short(_):
    for fitted in (True, False):
        counts = Counter()
        for topic in (topic for topic in read_samples("short_answers") if topic["used_in_fitting"] == fitted):
            source, reworded, honest = [topic["source"]], topic["reworded"], topic["honest"]
            answers = reworded + honest
            together = flagged(answers, source)
            to_source = {(number, len(answers)) for number in range(len(reworded))}
            counts["reworded answers"] += len(reworded)
            counts["found by wording alone"] += len(flagged(answers, source, paraphrase=False) & to_source)
            counts["found when half the class reworded the source"] += len(together & to_source)
            counts["found as the only copy"] += sum(
                (0, len(honest) + 1) in flagged([a, *honest], source) for a in reworded
            )
            counts["found in a class of one"] += sum(len(flagged([answer], source)) for answer in reworded)
            counts["honest answers"] += len(honest)
            counts["honest answers flagged"] += len(set(chain(*together)) & set(range(len(reworded), len(answers))))
            retold = flagged(answers, templates=source) - flagged(answers, templates=source, paraphrase=False)
            counts["pairs added when the source is a handout"] += len(retold)
        print("Topics", "used in fitting" if fitted else "not used in fitting")
        print(*(f"{count:5} {label}" for label, count in counts.items()), sep="\n")


def condensed(args):
    samples = read_samples("condensed")
    for size in (2, 10, 30, 120):
        found = by_wording = 0
        for sample in samples:
            essays, templates = read_prompts(args.data)[sample["prompt"]]
            texts = [sample["original"], sample["condensed"], *random.Random(args.seed).sample(essays, 118)[: size - 2]]
            found += (0, 1) in flagged(texts, templates=templates)
            by_wording += (0, 1) in flagged(texts, templates=templates, paraphrase=False)
        print(f"class of {size:3}: {found} of {len(samples)} found, {by_wording} by wording alone", flush=True)


def honest(args):
    """Only the pairs that the paraphrase check adds. Half of the prompts have a handout."""
    for size in (2, 5, 10, 1000):
        false, total = Counter(), 0
        for essays, templates in read_prompts(args.data).values():
            drawn = random.Random(args.seed).sample(essays, min(len(essays), max(size, 300)))
            total += len(drawn)
            for texts in (drawn[start : start + size] for start in range(0, len(drawn), size)):
                for label, given in (("with handouts", templates), ("without", [])):
                    false[label] += len(flagged(texts, templates=given) - flagged(texts, (), given, paraphrase=False))
        rates = ", ".join(f"{1000 * count / total:.1f} {label}" for label, count in false.items())
        print(f"classes of up to {size:4}, {total} essays: false pairs per 1,000: {rates}", flush=True)


def _timed(label, work):
    start, cpu = time.perf_counter(), time.process_time()
    result = work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{label:44}{time.perf_counter() - start:8.2f} s{time.process_time() - cpu:8.2f} s of CPU{peak:7.0f} MB",
        flush=True,
    )
    return result


def _whole_check(essays):
    texts = {str(number): text for number, text in enumerate(essays)}
    kept = dict(
        zip(texts, _timed(f"{len(texts)} essays: load the model and embed", lambda: embed(essays)), strict=True)
    )
    _timed(f"{len(texts)} essays: compare, embeddings kept", lambda: compare(texts, embeddings=kept))
    print(f"{sum(len(embedding.to_bytes()) for embedding in kept.values()) / len(kept) / 1000:.0f} KB kept for each")


def _patchwork(essays, count, sentences):
    """Texts of sentences drawn from the essays, with their embeddings, since making those anew would take hours."""
    pool = [
        (text[start:end], made.phrases[first : first + size])
        for text, made in zip(essays, embed(essays), strict=True)
        for (start, end, size), first in zip(made.sentences, made.first_phrases, strict=True)
    ]
    rng, texts, embeddings = random.Random(0), [], []
    for _ in range(count):
        written, phrases = zip(*rng.choices(pool, k=sentences), strict=True)
        lengths = np.array([len(sentence) + 1 for sentence in written])
        rows = np.stack([lengths.cumsum() - lengths, lengths.cumsum() - 1, [len(p) for p in phrases]], axis=1)
        texts.append(" ".join(written))
        embeddings.append(Embedding("", rng.randbytes(16), rows.astype(np.int32), np.concatenate(phrases)))
    return texts, embeddings


def _stage_alone(label, texts, embeddings, class_size, copied=()):
    print(f"{sum(embedding.phrases.nbytes for embedding in set(embeddings)) / 1e6:.0f} MB of embeddings")
    aside = [[]] * len(texts)
    _timed(label, lambda: find_rewordings(texts, embeddings, aside, class_size, np.not_equal, copied, []))


CASES = {
    "class": lambda essays: _whole_check(essays[:120]),
    "cohort": lambda essays: _whole_check(essays[:2000]),
    "theses": lambda essays: _stage_alone("50 theses of 80,000 words", *_patchwork(essays[:200], 50, 4000), 50),
    "sources": lambda essays: _stage_alone("120 essays, 50,000 sources", *_patchwork(essays[:200], 50_120, 20), 120),
    "identical": lambda essays: _stage_alone(
        "500 identical essays", essays[:1] * 500, embed(essays[:1] * 500), 500, [(0, n) for n in range(1, 500)]
    ),
}


def _run_case(name, data):
    prompts = sorted(read_prompts(data).values(), key=lambda prompt: -len(prompt[0]))
    CASES[name]([essay for essays, _ in prompts for essay in essays])


def speed(args):
    for name in args.cases or CASES:
        with ProcessPoolExecutor(1) as own_process:  # so that each case has its own peak of memory
            own_process.submit(_run_case, name, args.data).result()


if __name__ == "__main__":
    commands = {command.__name__: command for command in (short, condensed, honest, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=commands)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("cases", nargs="*", help=", ".join(CASES))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.command != "short" and not (arguments.data and read_prompts(arguments.data)):
        parser.error("DATA must be a folder with essays/PROMPT.jsonl")
    commands[arguments.command](arguments)
