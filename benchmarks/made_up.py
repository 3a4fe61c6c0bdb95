"""Classes of any size, with something for every part of a report. The same students are in each."""

import itertools
import json
import random

from tests.support import exercises
from tests.support.downloads import csv_of
from tests.support.essays import SYLLABLES, essay, stock_essay
from tests.support.programs import program, renamed, written

WORDS, QUESTIONS, SECTIONS = 450, 100, 12


def names(size):
    rng = random.Random(0)
    words = ["".join(parts).title() for parts in itertools.product(SYLLABLES, SYLLABLES, ["ne", "sh", "lle", "rth"])]
    return [
        f"{words[pair % len(words)]} {words[pair // len(words)]}" for pair in rng.sample(range(len(words) ** 2), size)
    ]


def as_jsonl(texts):
    return "".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in texts.items()).encode()


def rings(size):
    """One in ten has copied: in one large group, and then in pairs and groups of five. Each is a list of places."""
    copiers = iter(range(max(2, size // 10)))
    sizes = itertools.chain([max(2, size // 66)], itertools.cycle([2, 2, 2, 5]))
    return list(iter(lambda: list(itertools.islice(copiers, next(sizes))), []))


def outside(label, size):
    """Texts from outside a class of that size, each of which one student has drawn on."""
    return {f"{label} {number}": essay((label, number), WORDS) for number in range(max(1, size // 100))}


def essays(size):
    """Besides the rings, some have used `outside` texts, and one in fifty reads as if from a chatbot."""
    texts = [essay(number, WORDS) for number in range(size)]
    for ring, members in enumerate(rings(size)):
        for member in members:
            texts[member] += "\n\n" + essay(f"ring {ring}", WORDS // 3)
    taken = [*outside("Source", size).values(), *outside("Archived", size).values()]
    for number, text in enumerate(taken, size // 2):
        texts[number] += "\n\n" + text[: len(text) // 2]
    for number in range(size - size // 50, size):
        texts[number] = stock_essay(number)
    return dict(zip(names(size), texts, strict=True))


def programs(size):
    """In Python, of about 200 lines, after a function that was handed out. A copy has other names."""
    starter = written(program("starter", 1), "python")
    own = [written(program(number, 8), "python") for number in range(size)]
    for first, *others in rings(size):
        for member in others:
            own[member] = renamed(own[first])
    return {name: f"{starter}\n\n{text}" for name, text in zip(names(size), own, strict=True)}


def answer_table(size):
    """A CSV of choices and five written answers, with each student's section."""
    chosen, own = exercises.choices(size, QUESTIONS - 5), exercises.sentences(size, 5)
    rows = [[*choices, *sentences] for choices, sentences in zip(chosen, own, strict=True)]
    for first, *others in rings(size):
        for member in others:
            rows[member][10:] = rows[first][10:]
    header = ["Name", "Email", "Section", *(f"Question {number}" for number in range(1, QUESTIONS + 1))]
    people = ([name, f"s{n}@example.edu", f"Period {n % SECTIONS + 1}"] for n, name in enumerate(names(size)))
    return csv_of([header, *([*person, *row] for person, row in zip(people, rows, strict=True))])


def theses(words):
    """Four, of which the first two share every other paragraph, with one word in ten changed."""
    rng, texts = random.Random(0), [essay(("thesis", number), words) for number in range(4)]
    paragraphs = zip(texts[0].split("\n\n"), texts[1].split("\n\n"), strict=True)
    texts[1] = "\n\n".join(
        own if number % 2 else " ".join(word if rng.random() > 0.1 else "altered" for word in taken.split())
        for number, (taken, own) in enumerate(paragraphs)
    )
    return dict(zip(names(4), texts, strict=True))
