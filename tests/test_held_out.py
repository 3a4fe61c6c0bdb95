"""The search for constants works on a replay of the engine, which must agree with the engine."""

import random
from collections import Counter

import pytest

from benchmarks.held_out.__main__ import score
from benchmarks.held_out.grid import GRID, calibration
from benchmarks.held_out.replay import Replay
from benchmarks.held_out.search import Search
from benchmarks.held_out.trials import CHATBOTS, LEARNERS, SOURCES, Trial
from benchmarks.peers.classes import Class
from tests.support.engine import honest
from tests.support.essays import essay, stock_essay


def with_chatbot(model):
    texts = {f"bot{n}": stock_essay((model, n)) for n in range(4)} | {f"real{n}": essay(n) for n in range(4)}
    texts |= {"source": stock_essay(model), "copy": f"{essay('host')} {stock_essay(model)[500:800]}"}
    return Trial(CHATBOTS, model, Class("cars", texts, [], {frozenset(("source", "copy")): "paragraph"}))


def restating(words):
    texts = honest(6) | {name: f"{essay('task', words)} {essay(name)}" for name in "ab"}
    return Trial(LEARNERS, None, Class(f"task of {words}", texts, []))


def with_source(words):
    texts = {"upload": essay("site"), "real0": f"{essay(0)} {essay('site', words)}", "real1": essay(1)}
    return Trial(SOURCES, None, Class("cars", texts, [], {frozenset(("upload", "real0")): "paragraph"}))


def settings(count):
    rng = random.Random(0)
    return [{name: rng.choice(values) for name, values in GRID.items()} for _ in range(count)]


TRIALS = [with_chatbot("one"), with_chatbot("other"), restating(30), restating(60), with_source(25), with_source(40)]


@pytest.mark.parametrize("setting", settings(8))
def test_the_replay_counts_what_the_engine_does(setting):
    replay, replayed = Replay(TRIALS), Counter()
    for key, count in zip(replay.keys, replay.counts(calibration(setting)), strict=True):
        replayed[key[2:]] += count
    assert +replayed == sum((score(trial, calibration(setting), paraphrase=False) for trial in TRIALS), Counter())


@pytest.mark.parametrize("name", ["one", "task of 60"])
def test_what_is_left_out_plays_no_part_in_the_fit(name):
    rest = [trial for trial in TRIALS if name not in (trial.model, trial.built.prompt)]
    left_out, never_seen, seen = (
        [Search(Replay(trials)).loss_without(without)(setting) for setting in settings(20)]
        for trials, without in ((TRIALS, [name]), (rest, []), (TRIALS, []))
    )
    assert left_out == never_seen != seen
