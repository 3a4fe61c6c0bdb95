"""Line up the sentences of a text and its translation: Smith and Waterman's local alignment, over sentences."""

from typing import NamedTuple

import numpy as np
import regex

from plagcheck.arrays import Array
from plagcheck.matching.paraphrase.parts import Part
from plagcheck.matching.paraphrase.vectors import unit

STEPS = (1, 1), (1, 2), (2, 1), (1, 3), (3, 1)  # sentences on each side of a link: translators join and split them
LEAST_COSINE = 0.42  # of a link
# A link earns its cosine beyond the usual one, for each phrase of its shorter side. These are in the same points:
SKIP = 0.15  # the cost of each phrase of a sentence that has no counterpart
JOINED = 0.04  # taken from the cosine for each further sentence, since longer stretches are alike more easily
UNEVEN = 0.1  # the cost of each phrase by which one side is over half as long again as the other
ANCHOR, MOST_ANCHORS = 0.15, 3  # earned by each figure or name that both sides have, and how many count

_ANCHOR = regex.compile(r"\d{2,}|(?<=.)\b\p{Lu}\p{Latin}{3,}")


class Link(NamedTuple):
    a: slice  # of the part's sentences
    b: slice
    anchors: int


class Chain(NamedTuple):
    points: float
    links: tuple[Link, ...]


def sentence_vectors(part: Part, count: int = 1) -> Array:
    """A unit vector for each run of so many sentences."""
    sums = unit(part.phrases).cumsum(axis=0)[part.sizes.cumsum() - 1]
    sums = np.vstack([np.zeros_like(sums[:1]), sums])
    return unit(sums[count:] - sums[:-count])


def best_chain(a: Part, b: Part, usual: Array) -> Chain | None:
    """`usual` has, for each sentence of `a`, the cosine that it reaches with other texts in the language of `b`."""
    sizes_a, sizes_b, anchors_a, anchors_b = a.sizes.tolist(), b.sizes.tolist(), _anchors(a), _anchors(b)
    cosines = {(m, n): sentence_vectors(a, m) @ sentence_vectors(b, n).T for m, n in STEPS}
    best: dict[tuple[int, int], Chain] = {}  # the best chain that ends before two sentences, where one has any points

    def offer(i: int, j: int, points: float, links: tuple[Link, ...]) -> None:
        if points > (best[i, j].points if (i, j) in best else 0):
            best[i, j] = Chain(points, links)

    for i, j in np.ndindex(len(sizes_a), len(sizes_b)):
        points, links = best.get((i, j), (0.0, ()))
        offer(i + 1, j, points - SKIP * sizes_a[i], links)
        offer(i, j + 1, points - SKIP * sizes_b[j], links)
        for m, n in STEPS:
            if i + m <= len(sizes_a) and j + n <= len(sizes_b) and (cosine := cosines[m, n][i, j]) > LEAST_COSINE:
                in_a, in_b = slice(i, i + m), slice(j, j + n)
                shorter, longer = sorted((sum(sizes_a[in_a]), sum(sizes_b[in_b])))
                anchors = len(set().union(*anchors_a[in_a]) & set().union(*anchors_b[in_b]))
                gain = float(cosine - usual[in_a].max() - JOINED * (m + n - 2)) * shorter
                gain += ANCHOR * min(anchors, MOST_ANCHORS) - UNEVEN * max(0, longer - 1.5 * shorter - 1)
                offer(i + m, j + n, points + gain, (*links, Link(in_a, in_b, anchors)))
    return max(best.values(), key=lambda chain: chain.points, default=None)


def _anchors(part: Part) -> list[set[str]]:
    """Each sentence's figures and names, which a translation leaves as they are."""
    return [set(_ANCHOR.findall(part.text[start:end])) for start, end in part.spans.tolist()]
