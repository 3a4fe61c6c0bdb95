"""The classes that are fitted on and scored, and the figures that come of them."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.origins import KINDS, chatbot_classes, chatbot_essays, learner_classes, read_synonyms, rows
from benchmarks.peers.classes import PLANTED, Class, Disguiser, build_classes, read_jsonl
from plagcheck import compare
from plagcheck.matching.results import Report

# The suites. NO_TASK and WITHHELD are the classes of CHATBOTS and GIVEN with nothing uploaded as a template.
CHATBOTS, NO_TASK, SMALL = "chatbots", "chatbots, no task", "chatbots, small"
LEARNERS, COPYING = "learners", "learners, a short copy"
GIVEN, WITHHELD, SOURCES = "given", "withheld", "sources"
SHORT = ["paragraph", "mosaic", "spun-paragraph"]  # the kinds of copy that are hard to find


@dataclass(frozen=True)
class Trial:
    suite: str
    model: str | None  # the chatbot that wrote some of it
    built: Class

    def text_labels(self, name: str) -> list[str]:
        """What a text counts towards. The same with " grouped" counts those in an alike group."""
        if name.startswith("bot"):
            many = sum(other.startswith("bot") for other in self.built.texts) >= 10
            return ["bots", "many"] if many else ["bots"]
        if self.model or self.suite == SOURCES:
            return ["essays"] if name.startswith("real") else []
        return ["essays"] if self.built.copies else ["essays", "honest essays"]

    def pair_labels(self, pair: frozenset[str]) -> list[str]:
        """What a pair counts towards if it is flagged. Chatbot essays that hold a copy are not independent."""
        if pair in self.built.copies:
            return ["found", f"found {self.built.copies[pair]}"]
        if any(name.startswith(("source", "copy")) for name in pair):
            return []
        return ["false"] if self.built.copies else ["false", "honest false"]

    def totals(self) -> Counter[str]:
        planted = (label for kind in self.built.copies.values() for label in ("copies", f"copies {kind}"))
        return Counter(planted) + Counter(label for name in self.built.texts for label in self.text_labels(name))


def compared(texts: dict[str, str], templates: Sequence[str], *, paraphrase: bool) -> Report:
    sources = {name: text for name, text in texts.items() if name.startswith("upload")}
    students = {name: text for name, text in texts.items() if name not in sources}
    return compare(students, templates=templates, sources=sources, paraphrase=paraphrase)


def trials(data: Path, seeds: range) -> Iterator[Trial]:
    """Chatbot classes are few and quick, so they are dealt four times for each seed."""
    often = [4 * seed - turn for seed in seeds for turn in range(4)]
    for model, built in chatbot_classes(data, often):
        yield Trial(CHATBOTS, model, built)
        yield Trial(NO_TASK, model, replace(built, templates=[]))
    yield from (Trial(SMALL, model, built) for model, built in small_classes(data, often))
    yield from (Trial(LEARNERS, None, built) for built in learner_classes(data, seeds))
    yield from (Trial(COPYING, None, built) for built in copying_classes(data, seeds))
    yield from (Trial(SOURCES, None, built) for built in source_classes(data, seeds))
    for built in (built for seed in seeds for built in build_classes(data / "classes", seed)):
        yield Trial(GIVEN, None, built)
        yield Trial(WITHHELD, None, replace(built, templates=[]))


def small_classes(data: Path, seeds: list[int]) -> Iterator[tuple[str, Class]]:
    """A few of one chatbot's essays, with a copy hidden in another of its essays and one in a learner's.

    Without these, one prompt would have every copy of a chatbot's essay, and could not be left out.
    """
    synonyms = read_synonyms(data)
    learners, written = [row["text"] for row in rows(data / "learners.jsonl.gz")], chatbot_essays(data)
    for rng in map(random.Random, seeds):
        for (model, prompt, task), essays in written.items():
            task = task or (data / "classes" / "readings" / f"{prompt}.txt").read_text(encoding="utf-8")
            host, *bots = rng.sample(essays, rng.randint(7, 12))
            built, disguiser = Class(prompt, {}, [task]), Disguiser(rng, task, synonyms)
            for kind, into in zip(rng.sample(KINDS, 2), (host, rng.choice(learners)), strict=True):
                if copy := disguiser.copy(kind, source := bots.pop(), into):
                    built.texts |= {f"source-{kind}": source, f"copy-{kind}": copy}
                    built.copies[frozenset((f"source-{kind}", f"copy-{kind}"))] = kind
            built.texts |= {f"bot{number}": text for number, text in enumerate(bots)}
            yield model, built


def copying_classes(data: Path, seeds: range) -> Iterator[Class]:
    """The learners' classes with a short copy in each. Without these, caution in a small class would cost nothing."""
    disguiser = Disguiser(random.Random(seeds[0]), "", read_synonyms(data))
    for built in learner_classes(data, seeds):
        kind = disguiser.rng.choice(SHORT)
        if copy := disguiser.copy(kind, built.texts["s0"], built.texts["s1"]):
            yield replace(built, texts=built.texts | {"s1": copy}, copies={frozenset(("s0", "s1")): kind})


def source_classes(data: Path, seeds: range) -> Iterator[Class]:
    """30 students and 30 uploaded essays on their prompt. Half of the students have a short copy from one of those."""
    synonyms = read_synonyms(data)
    for rng in map(random.Random, seeds):
        for path in sorted((data / "classes" / "essays").glob("*.jsonl")):
            reading = data / "classes" / "readings" / f"{path.stem}.txt"
            built = Class(path.stem, {}, [reading.read_text(encoding="utf-8")] if reading.exists() else [])
            disguiser, essays = Disguiser(rng, " ".join(built.templates), synonyms), rng.sample(read_jsonl(path), 60)
            for number in range(30):
                source, own = essays.pop()["text"], essays.pop()["text"]
                kind = rng.choice(SHORT)
                if copy := number < 15 and disguiser.copy(kind, source, own):
                    built.copies[frozenset((f"upload{number}", f"real{number}"))] = kind
                built.texts |= {f"upload{number}": source, f"real{number}": copy or own}
            yield built


def figures(counts: Counter[tuple[str, str]]) -> dict[str, float]:
    """From counts by suite and label. A figure with nothing to count is left out."""

    def share(suite: str, part: str, whole: str, scale: int = 1) -> float | None:
        return scale * counts[suite, part] / counts[suite, whole] if counts[suite, whole] else None

    found = {}
    for suite in (CHATBOTS, NO_TASK, SMALL):
        found[f"{suite}: false"] = share(suite, "false", "bots", 1000)
        found[f"{suite}: found"] = share(suite, "found", "copies")
        found[f"{suite}: alike"] = share(suite, "many grouped", "many")
        found[f"{suite}: alike real"] = share(suite, "essays grouped", "essays")
    found[f"{LEARNERS}: false"] = share(LEARNERS, "false", "essays", 1000)
    found[f"{LEARNERS}: alike real"] = share(LEARNERS, "essays grouped", "essays")
    found[f"{COPYING}: found"] = share(COPYING, "found", "copies")
    found[f"{SOURCES}: false"] = share(SOURCES, "false", "essays", 1000)
    found[f"{SOURCES}: found"] = share(SOURCES, "found", "copies")
    for suite in (GIVEN, WITHHELD):
        if counts[suite, "copies"]:
            kinds = [share(suite, f"found {kind}", f"copies {kind}") or 0 for kind in PLANTED]
            found |= {f"{suite}: lowest found": min(kinds), f"{suite}: mean found": sum(kinds) / len(kinds)}
        found[f"{suite}: false"] = share(suite, "false", "essays", 1000)
        found[f"{suite}: honest false"] = share(suite, "honest false", "honest essays", 1000)
        found[f"{suite}: alike real"] = share(suite, "essays grouped", "essays")
    return {name: value for name, value in found.items() if value is not None}
