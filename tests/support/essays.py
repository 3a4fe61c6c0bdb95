"""Seeded nonsense with the statistics of English prose: common words everybody uses, and a long tail of rare ones."""

import io
import itertools
import random
import zipfile
from functools import lru_cache

SMALL_WORDS = ["the", "of", "and", "to", "in", "that", "is", "was", "for", "with", "as", "but", "from", "they", "which"]
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
VOCABULARY = random.Random(0).sample(["".join(parts) for parts in itertools.product(SYLLABLES, repeat=3)], 20_000)
FREQUENCIES = list(itertools.accumulate(1 / rank for rank in range(20, 20 + len(VOCABULARY))))


def essay(seed, words=250):
    """Essays of different seeds are unrelated."""
    return _essay(str(seed), words)


@lru_cache(1000)
def _essay(seed, words):
    rng = random.Random(seed)
    drawn = rng.choices(VOCABULARY, cum_weights=FREQUENCIES, k=words)
    tokens = [rng.choice(SMALL_WORDS) if rng.random() < 0.4 else word for word in drawn]
    sentences = [" ".join(tokens[start : start + 14]).capitalize() + "." for start in range(0, words, 14)]
    return "\n\n".join(" ".join(sentences[start : start + 5]) for start in range(0, len(sentences), 5))


def class_texts(size=8, seed=0, words=250):
    """Students 1 and 2 share a passage, 3, 4 and 5 share another, and the rest are honest."""
    texts = {f"Student {number}": essay((seed, number), words) for number in range(1, size + 1)}
    for ring in ((1, 2), (3, 4, 5)):
        for number in ring:
            texts[f"Student {number}"] += "\n\n" + essay((seed, ring), words // 2)
    return texts


PLANTED = [[f"Student {a}", f"Student {b}"] for a, b in ((1, 2), (3, 4), (3, 5), (4, 5))]


def zipped(texts, suffix=".txt", write=str.encode):
    """A download with a file for each student."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        for name, text in texts.items():
            members.writestr(name + suffix, write(text))
    return archive.getvalue()


STOCK = [" ".join(random.Random(number).sample(VOCABULARY[5000:], 6)) for number in range(40)]


def stock_essay(seed):
    """As a chatbot writes: wording of its own, strewn with phrases that all its answers draw on."""
    rng = random.Random(str(seed))
    chosen = sorted(rng.sample(range(len(STOCK)), 28))
    return " ".join(f"{essay((seed, number), rng.randint(5, 11))[:-1]} {STOCK[number]}." for number in chosen)
