import json
import random

import pytest

from plagcheck.reading import Limits, ReadError, Status
from plagcheck.reading.formats import read_bytes
from tests.support.essays import essay

RANDOM = random.Random(1)
FIGURES = [[f"{RANDOM.uniform(0, 99):.3f}" for _ in range(4)] for _ in range(5000)]
WORDS = essay(1).replace(",", "").replace(".", "").split()


def table(separator, rows=FIGURES):
    return "\n".join(map(separator.join, [["time", "height", "speed", "mass"], *rows]))


def phrase(words):
    return " ".join(RANDOM.sample(WORDS, words))


DATA = {
    "csv": table(","),
    "a short csv": table(",", FIGURES[:10]),
    "decimal commas": table(";").replace(".", ","),
    "columns under a title": "Readings taken with the second pendulum on the bench\n\n" + table("   "),
    "a table of words": table(",", [[phrase(1), f'"{phrase(4)}, {phrase(5)}"', phrase(2), "yes"] for _ in range(99)]),
    "json on one line": json.dumps(FIGURES),
    "a log with times": "\n".join(f"2026-03-01 10:00:{n % 60:02},118 INFO {phrase(9)}" for n in range(400)),
    "a program's output": "\n".join(f"Epoch {n} finished, and the loss is now {1 / n:.3f}" for n in range(1, 40)),
}
WRITING = {
    "an essay": essay(1),
    "an essay with its data appended": essay(1) + "\n" + table(","),
    "a few results": "1. 42\n2. 3.14\n3. 17",
    "a transcript": "\n".join(f"00:{n:02}:10 Interviewer: {phrase(12)}" for n in range(40)),
    "verse": "\n".join(f"{phrase(2)}, {phrase(3)}, {phrase(2)}" for _ in range(40)),
    "assembly": "\n".join(f"\tmov\t{phrase(1)},{phrase(1)}" for _ in range(40)),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", DATA)
def test_data_is_not_compared(name, encoding):
    with pytest.raises(ReadError, match="holds data") as refusal:
        read_bytes(DATA[name].replace("\n", "\r\n").encode(encoding), Limits())
    assert refusal.value.status == Status.DATA


@pytest.mark.parametrize("name", WRITING)
def test_writing_is_not_taken_for_data(name):
    assert read_bytes(WRITING[name].encode(), Limits()).text.split() == WRITING[name].split()
