import random

import pytest

from plagcheck import dedupe
from tests.support.essays import essay


def edited(text, share, seed):
    rng, words = random.Random(seed), text.split()
    for place in rng.sample(range(len(words)), round(share * len(words))):
        words[place] = f"changed{rng.random()}"
    return " ".join(words)


def members(texts, *threshold):
    return sorted(sorted(member.path for member in cluster.members) for cluster in dedupe(texts, *threshold))


@pytest.mark.parametrize("words", [20, 60, 400, 20_000])
def test_copies_of_any_length_are_found_and_nothing_else(words):
    originals = {f"{n}": essay(n, words) for n in range(min(100, 60_000 // words))}
    copies = {f"{n} copy": edited(text, 0.05, n) for n, text in originals.items()}
    assert members(originals | copies) == sorted([name, f"{name} copy"] for name in originals)


def test_the_original_is_kept_whatever_the_order():
    texts = [(f"copy {n}", edited(essay(1), 0.05, n)) for n in range(5)] + [("the original", essay(1))]
    [cluster] = dedupe(texts)
    assert (cluster.keep, len(cluster.members)) == ("the original", 6)
    assert dedupe(reversed(texts)) == [cluster]


def test_nothing_is_called_a_duplicate_of_a_text_that_it_is_unlike():
    words = essay(1, 3000).split()
    clusters = dedupe({f"{start}": " ".join(words[start : start + 500]) for start in range(0, 2500, 50)})
    assert len(clusters) > 4
    for cluster in clusters:
        for member in cluster.members:
            apart = abs(int(member.path) - int(cluster.keep))
            assert member.similarity == pytest.approx((497 - apart) / (497 + apart), abs=0.01)
            assert member.similarity >= 0.5


def test_a_shared_form_neither_joins_texts_nor_hides_a_copy():
    texts = {f"{n}": essay("form", 200) + essay(n, 200) for n in range(300)}
    assert members(texts | {"copy": edited(texts["150"], 0.05, 0)}) == [["150", "copy"]]


def test_tiny_texts_are_only_like_themselves_and_blank_ones_like_nothing():
    texts = {
        "a": "Yes sir",
        "b": "yes  SIR\n",
        "c": "No sir",
        "d": "👍",
        "e": "👍",
        "f": "👎",
        "g": "",
        "h": "",
        "i": " ",
    }
    assert members(texts) == [["a", "b"], ["d", "e"]]
    assert dedupe({}) == dedupe({"one": essay(1)}) == []


def test_the_threshold():
    texts = {
        "a": essay(1),
        "same": essay(1).upper(),
        "near": edited(essay(1), 0.04, 1),
        "far": essay(1) + essay(2, 600),
    }
    assert members(texts, 1) == [["a", "same"]]
    assert members(texts) == [["a", "near", "same"]]
    assert members(texts, 0.15) == [["a", "far", "near", "same"]]
    with pytest.raises(ValueError, match="threshold"):
        dedupe(texts, 50)
