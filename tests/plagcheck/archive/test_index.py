import random
import sqlite3
import zlib

import numpy as np
import pytest

from plagcheck.archive import index, keys
from plagcheck.archive.folder import _Sqlite
from plagcheck.archive.phrasing import phrases_of
from plagcheck.matching.phrases import LENGTH, phrase_hashes
from plagcheck.sections import CODE, Content, Section
from plagcheck.text.words import split_words
from tests.support.essays import essay


@pytest.fixture
def small_index(monkeypatch):
    monkeypatch.setattr(index, "BLOCK", 4)
    monkeypatch.setattr(index, "SLICE", 16)
    database = _Sqlite(sqlite3.connect(":memory:", isolation_level=None))
    for statement in index.SCHEMA:
        database.run(statement)
    return index.Index(database)


def add(to, every_key, number):
    with to.database.writing():
        to.add(np.sort(np.array(every_key, np.uint64)), [number])


@pytest.mark.parametrize("seed", range(8))
def test_it_agrees_with_a_set_wherever_a_merge_is_stopped(small_index, seed):
    rng = random.Random(seed)
    pool = sorted({rng.getrandbits(64 - keys.NUMBER_BITS) << keys.NUMBER_BITS for _ in range(3000)})
    expected = set()
    for number in range(1, 30):
        own = rng.sample(pool, rng.choice([1, 5, 60, 900]))
        add(small_index, own, number)
        expected |= {key | number for key in own}
        for _ in range(rng.choice([0, 1, 3, 40])):
            small_index.merge_step()
        if rng.random() < 0.25:
            gone = rng.randint(1, number)
            small_index.sweep([gone])
            expected = {posting for posting in expected if posting & int(keys.NUMBER) != gone}
        assert small_index.holders(np.array(pool, np.uint64)).tolist() == sorted(expected)
    while small_index.merge_step():
        pass
    assert small_index.holders(np.array(pool, np.uint64)).tolist() == sorted(expected)
    assert len(small_index.database.run("SELECT id FROM archive_run")) <= 8


def test_a_merge_during_a_look_up_hides_nothing(small_index):
    pool = [key << 52 for key in range(4000)]
    for number in range(4):
        add(small_index, pool[number::4], number)

    class Interrupted:
        def run(self, sql, *values):
            for _ in range(3):
                small_index.merge_step()
            return small_index.database.run(sql, *values)

    assert keys.keys_of(index.Index(Interrupted()).holders(np.array(pool, np.uint64))).tolist() == pool


def test_a_stock_phrase_keeps_only_its_newest_holders(small_index):
    for number in range(100):
        add(small_index, [1 << 60], number)
    assert keys.numbers_of(small_index.holders(np.array([1 << 60], np.uint64))).tolist() == list(range(68, 100))


TEXTS = [
    essay(1),
    "",
    "Two words",
    "Die Häuser standen dicht an den schmalen Straßen der alten Stadt.",
    "Старые дома стояли вдоль узких улиц города.",
    "古い家々が町の細い通りに沿って並んでいた。",
    "The hоuses st\u200bood along the w i n d i n g s t r e e t s of 1,200 TOWNS, didn’t they?",
]


def test_phrases_are_those_of_the_comparison():
    words = split_words(TEXTS, "english")
    hashes = phrase_hashes(words)
    expected = [hashes[words.of(text)][: 1 - LENGTH] for text in range(len(TEXTS))]
    for _ in range(2):  # the second time, every form is known
        found, counts = phrases_of(TEXTS)
        assert counts.tolist() == list(map(len, expected))
        assert found.tolist() == np.concatenate(expected).tolist()


def test_keys_do_not_depend_on_the_language_of_the_other_texts():
    together = keys.postings_of([Content(text) for text in TEXTS])
    for number, text in enumerate(TEXTS):
        own = keys.keys_of(together[keys.numbers_of(together) == number])
        assert own.tolist() == keys.postings_of([Content(text)]).tolist()


def test_keys_change_only_with_their_version():
    """Stored indexes go stale silently otherwise. After a release, raise `keys.VERSION` with the new digest."""
    program = "def mean(xs):\n    total = 0\n    for x in xs:\n        total += x * 2 - 1\n    return total / len(xs)\n"
    code = Content(program, (Section(0, len(program), CODE, language="python"),))
    postings = keys.postings_of([*map(Content, TEXTS), code])
    assert len(TEXTS) in keys.numbers_of(postings)
    assert (keys.VERSION, zlib.crc32(postings.astype("<u8").tobytes())) == (1, 1495162777)
