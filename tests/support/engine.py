"""Classes with something planted in them, and what the engine makes of them."""

import random

from hypothesis import settings

from plagcheck import compare
from plagcheck.sections import Content
from tests.support.essays import VOCABULARY, essay

quick = settings(max_examples=25, derandomize=True, deadline=None, database=None)
LOOK_ALIKES = str.maketrans("aeopicxAEOPBHKMT", "аеорісхАЕОРВНКМТ")


def honest(size):
    return {f"s{number:02}": essay(number) for number in range(size)}


def wording(texts, **options):
    return compare(texts, paraphrase=False, **options)


def flagged(texts, **options):
    return sorted((pair.a, pair.b) for pair in wording(texts, **options).pairs if pair.flagged)


def set_aside(report, texts, name, kind):
    return [texts[name][span.start : span.end] for span in report.texts[name].set_aside if span.kind == kind]


def spin(text, seed, rate=0.15):
    """Swap words for others at `rate`, and drop one in twenty."""
    rng = random.Random(seed)
    return " ".join(rng.choice(VOCABULARY) if rng.random() < rate else w for w in text.split() if rng.random() > 0.05)


def answers(row):
    return Content.of_answers((f"Question {number}", answer) for number, answer in enumerate(row, 1))
