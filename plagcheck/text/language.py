"""Which language a class writes in, and that language's stop words and stems."""

import unicodedata
from collections import Counter
from functools import cache

import Stemmer
import stop_words

UNKNOWN = "unknown"
STOP_SHARE = 0.1  # a language is recognised when at least this share of the words are its stop words
_SCRIPTS = {"bulgarian": "Cyrillic", "russian": "Cyrillic", "ukrainian": "Cyrillic", "greek": "Greek"}

# The Glasgow Information Retrieval Group's list as scikit-learn has it, with contractions, and without a few words
# that have a meaning of their own. It is written out because every check needs it, and scikit-learn is slow to load.
_ENGLISH = """a about above across after afterwards again against all almost alone along already also although always am
among amongst amoungst an and another any anyhow anyone anything anyway anywhere are aren't around as at back be became
because become becomes becoming been before beforehand behind being below beside besides between beyond both but by call
can can't cannot cant co con could couldn't couldnt de did didn't do does doesn't don't done down due during each eg
eight either eleven else elsewhere enough etc even ever every everyone everything everywhere except few fifteen fifty
find first five for former formerly forty found four from full further get give go had has hasn't hasnt have haven't he
he's hence her here hereafter hereby herein hereupon hers herself him himself his how however hundred i i'd i'll i'm
i've ie if in inc indeed into is isn't it it's its itself just keep last latter latterly least less let's ltd made many
may me meanwhile might mine more moreover most mostly move much must my myself name namely neither never nevertheless
next nine no nobody none noone nor not nothing now nowhere of off often on once one only onto or other others otherwise
our ours ourselves out over own part per perhaps please put rather re same see seem seemed seeming seems several she
she's should shouldn't show side since six sixty so some somehow someone something sometime sometimes somewhere still
such take ten than that that's the their them themselves then thence there there's thereafter thereby therefore therein
thereupon these they they'll they're they've third this those though three through throughout thru thus to together too
top toward towards twelve twenty two un under until up upon us very via was wasn't we we'll we're we've well were
weren't what what's whatever when whence whenever where whereafter whereas whereby wherein whereupon wherever whether
which while whither who whoever whole whom whose why will with within without won't would wouldn't yet you you'd you'll
you're you've your yours yourself yourselves"""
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
    return frozenset(_ENGLISH.split())


def detect(counts: Counter[str]) -> str:
    """The language whose stop words are most used, given the counts of the commonest words. English wins a tie."""
    names = ("english", *stop_words.AVAILABLE_LANGUAGES, *_OWN_LISTS)
    commonest = set(counts)
    hits = {name: commonest & stop_words_of(name) for name in names}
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
