"""Are independent essays flagged when chatbots, or learners of English, wrote them?

    python -m benchmarks.origins DATA [--seeds N ...] [--wording]

DATA has `classes/`, `chatbots.jsonl.gz` (rows of model, prompt, text and perhaps task) and `learners.jsonl.gz` (rows
of prompt and text). docs/fitting.md says what the classes are.
"""

import argparse
import gzip
import json
import random
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path

from benchmarks.peers.classes import Class, Disguiser, read_jsonl
from plagcheck import compare

KINDS = ["verbatim", "ring", "spun", "paragraph", "mosaic", "spun-paragraph"]


def rows(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_synonyms(data):
    return json.loads((data / "synonyms.json").read_text(encoding="utf-8"))


def chatbot_essays(data):
    written = defaultdict(list)
    for row in rows(data / "chatbots.jsonl.gz"):
        written[row["model"], row["prompt"], row.get("task")].append(row["text"])
    return written


def chatbot_classes(data, seeds):
    written = chatbot_essays(data)
    synonyms = read_synonyms(data)
    for rng in map(random.Random, seeds):
        for (model, prompt, task), essays in written.items():
            if task:  # a prompt with no real essays
                yield model, Class(prompt, {f"bot{n}": text for n, text in enumerate(essays)}, [task])
                continue
            reading = (data / "classes" / "readings" / f"{prompt}.txt").read_text(encoding="utf-8")
            real = [row["text"] for row in read_jsonl(data / "classes" / "essays" / f"{prompt}.jsonl")]
            disguiser = Disguiser(rng, reading, synonyms)
            for count in (3, 10, 20):
                bots, hosts = iter(rng.sample(essays, len(essays))), iter(rng.sample(real, len(real)))
                texts = {f"bot{n}": next(bots) for n in range(count)}
                built = Class(prompt, texts | {f"real{n}": next(hosts) for n in range(30 - count)}, [reading])
                for kind in rng.sample(KINDS, 2):
                    source, copy = next((text, c) for text in bots if (c := disguiser.copy(kind, text, next(hosts))))
                    built.texts |= {f"source-{kind}": source, f"copy-{kind}": copy}
                    built.copies[frozenset((f"source-{kind}", f"copy-{kind}"))] = kind
                yield model, built


def chatbots(data, seeds, paraphrase):
    counts = defaultdict(Counter)
    for model, built in chatbot_classes(data, seeds):
        report = compare(built.texts, templates=built.templates, paraphrase=paraphrase)
        flagged = {frozenset((pair.a, pair.b)) for pair in report.pairs if pair.flagged}
        grouped = {name for group in report.alike for name in group}
        bots, real = ({name for name in built.texts if name.startswith(kind)} for kind in ("bot", "real"))
        many = bots if len(bots) >= 10 else set()
        for tally in counts[model], counts["all"]:
            tally.update(copies=len(built.copies), found=len(flagged & built.copies.keys()))
            tally.update(bots=len(bots), false=sum(pair <= bots | real for pair in flagged))
            tally.update(many=len(many), alike=len(grouped & many), real=len(real), odd=len(grouped & real))
    for model, c in sorted(counts.items()):
        print(
            f"{model:8} copies found {c['found']}/{c['copies']}, false in 1,000 {1000 * c['false'] / c['bots']:.0f},",
            f"alike {c['alike'] / c['many']:.2f}, real essays alike {c['odd']}/{c['real']}",
        )


def learner_classes(data, seeds):
    prompts = defaultdict(list)
    for row in rows(data / "learners.jsonl.gz"):
        prompts[row["prompt"]].append(row["text"])
    for rng in map(random.Random, seeds):
        for prompt, texts in prompts.items():
            left, sizes = rng.sample(texts, len(texts)), cycle((25, 10, 5))
            while len(left) >= 2:
                yield Class(prompt, {f"s{n}": left.pop() for n in range(min(next(sizes), len(left)))}, [])


def learners(data, seeds, paraphrase):
    false = essays = 0
    for built in learner_classes(data, seeds):
        false += sum(pair.flagged for pair in compare(built.texts, paraphrase=paraphrase).pairs)
        essays += len(built.texts)
    print(f"learners false in 1,000 {1000 * false / essays:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[21, 22, 23, 24])
    parser.add_argument("--wording", action="store_true", help="leave out the paraphrase stage, which is the slow one")
    options = parser.parse_args()
    for measure in (chatbots, learners):
        measure(options.data, options.seeds, not options.wording)
