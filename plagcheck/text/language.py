"""Which language a class writes in, and that language's stop words and stems."""

import unicodedata
from collections import Counter
from functools import cache

import Stemmer
import stop_words

UNKNOWN = "unknown"
STOP_SHARE = 0.1  # a language is recognised when at least this share of the words are its stop words
_SCRIPTS = {"bulgarian": "Cyrillic", "russian": "Cyrillic", "ukrainian": "Cyrillic", "greek": "Greek"}

# scikit-learn's list has a few words with a meaning of their own, and no contractions.
_MEANINGFUL = """amount bill bottom cry describe detail empty fill fire front interest mill serious sincere system thick
thin"""
_CONTRACTIONS = """aren't can't couldn't did didn't does doesn't don't hasn't haven't he's i'd i'll i'm i've isn't it's
just let's she's shouldn't that's there's they'll they're they've wasn't we'll we're we've weren't what's won't wouldn't
you'd you'll you're you've"""
# The stop-words package has no Thai, and its Greek is ancient.
_OWN_LISTS = {
    "greek": """ο η το οι τα του της των τον την τη τους τις ένα ένας μια μία και κι να θα δεν μη μην με σε στο στη στην
    στον στα στις στους από για προς κατά μετά που πως ότι ως αν ή αλλά όμως είναι ήταν έχει έχουν αυτό αυτή αυτά""",
    "thai": "ที่ ใน มี ได้ ให้ เป็น และ การ ว่า จะ ไม่ นี้ นั้น ซึ่ง กับ แต่ ก็ โดย ไป มา จาก ของ แล้ว เพื่อ เมื่อ",
}


@cache
def stop_words_of(language: str) -> frozenset[str]:
    if language in _OWN_LISTS:
        return frozenset(unicodedata.normalize("NFKC", _OWN_LISTS[language]).casefold().split())
    if language not in ("english", UNKNOWN):
        return frozenset(word.casefold() for word in stop_words.get_stop_words(language))
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return frozenset(ENGLISH_STOP_WORDS - set(_MEANINGFUL.split()) | set(_CONTRACTIONS.split()))


def detect(counts: Counter[str]) -> str:
    """The language whose stop words are most used, given the counts of the commonest words. English wins a tie."""
    names = ("english", *stop_words.AVAILABLE_LANGUAGES, *_OWN_LISTS)
    hits = {name: counts.keys() & stop_words_of(name) for name in names}
    used = {name: sum(counts[word] for word in words) for name, words in hits.items() if len(words) > 2}
    best = max(used, key=used.__getitem__, default=UNKNOWN)
    return best if used.get(best, 0) >= STOP_SHARE * counts.total() else UNKNOWN


def script_of(language: str) -> str:
    return _SCRIPTS.get(language, "Latin")


def stems_of(words: list[str], language: str) -> list[str]:
    """English rules serve an unknown language: they leave other scripts alone, and suit a list of keywords."""
    algorithm = "english" if language == UNKNOWN else language
    if algorithm not in Stemmer.algorithms():
        return words
    stems: list[str] = Stemmer.Stemmer(algorithm, 0).stemWords(words)
    return stems
