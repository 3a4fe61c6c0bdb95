"""The matching rules in ordinary loops: slow, and easy to check by eye. A match is (place in a, place in b)."""

from collections import defaultdict, namedtuple
from itertools import product
from statistics import fmean

from plagcheck.matching.corpus import PUBLIC
from plagcheck.matching.phrases import LENGTH
from plagcheck.matching.scoring import MUCH
from plagcheck.matching.seeds import BESIDE, MOST_REPEATS, PHRASE, REACH

Word = namedtuple("Word", "term stop question")  # the term is None where the word is set aside
Prevalence = namedtuple("Prevalence", "holders known classmates rarity quoted")


def seeds_in(text):
    """Each seed, with the places of its words at each of its occurrences."""
    found = defaultdict(list)
    for start in range(len(text) - PHRASE + 1):
        places = range(start, start + PHRASE)
        if all(text[at].term is not None for at in places):
            found["phrase", *(text[at].term for at in places)].append(places)
    content = [at for at, word in enumerate(text) if word.term is not None and not word.stop]
    for number, first in enumerate(content):
        for second in content[number + 1 : number + 1 + REACH]:
            found["near", text[first].term, text[second].term].append((first, second))
    return found


def match_words(a, b):
    def same(i, j):
        if not (0 <= i < len(a) and 0 <= j < len(b)) or a[i].term is None or a[i].term != b[j].term:
            return False
        return a[i].question == b[j].question or not a[i].question or not b[j].question

    matches, seeds_of_b = set(), seeds_in(b)
    for seed, in_a in seeds_in(a).items():
        in_b = seeds_of_b[seed]
        pairings = product(in_a, in_b) if len(in_a) * len(in_b) <= MOST_REPEATS else zip(in_a, in_b, strict=False)
        for places_in_a, places_in_b in pairings:
            for i, j in zip(places_in_a, places_in_b, strict=True):
                matches.update((i + step, j + step) for step in range(-BESIDE, BESIDE + 1) if same(i + step, j + step))
    return matches


def split_at_gaps(items, boxes):
    """Cut at the first gap on either axis, then cut each half again. A box is a (low, high) for each axis."""
    for axis in (0, 1):
        ordered = sorted(items, key=lambda item: boxes[item][axis])
        for cut in range(1, len(ordered)):
            if boxes[ordered[cut]][axis][0] > max(boxes[item][axis][1] for item in ordered[:cut]):
                return split_at_gaps(ordered[:cut], boxes) + split_at_gaps(ordered[cut:], boxes)
    return [items]


def size(run):
    return min(len({i for i, _ in run}), len({j for _, j in run}))


def find_runs(a, b, fit):
    boxes = {(i, j): ((i + j, i + j + 2 * fit.run_gap), (j - i, j - i + fit.run_drift)) for i, j in match_words(a, b)}
    runs = [run for run in split_at_gaps(list(boxes), boxes) if size(run) >= fit.shortest_run]

    def lies_within(match, run):
        return any(min(m[text] for m in run) <= match[text] <= max(m[text] for m in run) for text in (0, 1))

    kept = []
    for run in runs:
        larger = [other for other in runs if size(other) > size(run)]
        kept.append([match for match in run if not any(lies_within(match, other) for other in larger)])
    return [run for run in kept if size(run) >= fit.shortest_run]


def prevalence(matches, spread, fit):
    """Of one passage. `spread[word]` is how many texts have the phrase that starts at that word, or PUBLIC."""
    shared = sorted(spread[i] for i, j in matches if spread[i] == spread[j] >= 2)
    holders = shared[len(shared) // 4] if shared else 2

    def around(word):
        return [spread[max(word - back, 0)] for back in range(LENGTH)]

    def times_as_many(count):
        return max(1, (count - 1) / (holders - 1))

    def is_known(word):
        return all(count == PUBLIC or times_as_many(count) > fit.known_ratio for count in around(word))

    known = fmean(is_known(i) or is_known(j) for i, j in matches)
    rarity, quoted = [], []
    for i, j in matches:
        counts = around(i) + around(j)
        rarity.append(fmean(0 if count == PUBLIC else 1 / times_as_many(count) for count in counts))
        quoted.append(PUBLIC in counts)
    return Prevalence(holders, known, max(holders - 2, int(known >= MUCH)), rarity, quoted)
