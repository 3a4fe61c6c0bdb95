from itertools import combinations

import numpy as np
import pytest

from plagcheck.matching.paraphrase import Embedding
from plagcheck.matching.paraphrase.measures import likeness, likenesses, paired_off
from plagcheck.matching.paraphrase.parts import Part
from plagcheck.matching.paraphrase.products import ZERO, products
from plagcheck.matching.paraphrase.space import Space


def random_part(owner, rng):
    sizes = rng.integers(1, 5, rng.integers(3, 30))
    sentences = np.column_stack([sizes * 0, sizes * 0, sizes])
    embedding = Embedding("", rng.bytes(16), sentences, rng.integers(-127, 128, (sizes.sum(), 64), np.int8))
    return Part(owner, 0, "", embedding, np.arange(len(sizes)))


def test_a_likeness_depends_on_neither_the_order_nor_the_other_pairs_of_its_batch():
    rng = np.random.default_rng(0)
    parts = [random_part(owner, rng) for owner in range(12)]
    space = Space(parts, len(parts))

    together = likenesses(space, list(combinations(parts, 2)))

    assert together == pytest.approx({(a, b): likeness(space, b, a) for a, b in together}, abs=1e-6)


def test_products_are_exact_even_of_the_largest_numbers():
    first, second = np.random.default_rng(0).choice([-127, 3, 127], (2, 3, 7, 768))

    found = products((first + ZERO).astype(np.uint8), (second[:, :5] + ZERO).astype(np.uint8), 0.5)

    assert (found == first @ second[:, :5].mT / 4).all()


def test_the_best_pairing_need_not_have_the_best_cell():
    assert paired_off(np.array([[9, 8, 0], [7, 1, 0]])).tolist() == [8, 7]
