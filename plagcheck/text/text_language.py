"""The language of one text, which need not be that of its class."""

from functools import cache
from typing import Any

from plagcheck.text.disguises import may_be_disguised, undisguise
from plagcheck.text.language import UNKNOWN, stop_words_of

SAMPLE = 200  # words, taken evenly from the whole text
PLAINLY = 0.25  # with this share of the class's stop words, a text is in the class's language
SURE = 0.8  # the probability from which the classifier overrules the class; lists of terms and names stay below it
CHARACTERS = 3000  # that the classifier reads, from the middle, since a title page or abstract may be in another

OTHER = "other"  # a language that is not among those below
NAMES = {
    "ar": "arabic", "bg": "bulgarian", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "es": "spanish", "et": "estonian", "fa": "persian", "fi": "finnish", "fr": "french",
    "gl": "galician", "gu": "gujarati", "he": "hebrew", "hi": "hindi", "hr": "croatian", "hu": "hungarian",
    "hy": "armenian", "id": "indonesian", "it": "italian", "ja": "japanese", "ka": "georgian", "ko": "korean",
    "ku": "kurdish", "lt": "lithuanian", "lv": "latvian", "mk": "macedonian", "mn": "mongolian", "mr": "marathi",
    "ms": "malaysian", "my": "burmese", "nl": "dutch", "no": "norwegian", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sk": "slovak", "sl": "slovenian", "sq": "albanian", "sr": "serbian",
    "sv": "swedish", "th": "thai", "tr": "turkish", "uk": "ukrainian", "ur": "urdu", "vi": "vietnamese",
    "zh": "chinese",
}  # fmt: skip


def language_of(text: str, usual: str = UNKNOWN) -> str:
    """`usual` is the class's language, which a text has unless it clearly shows another."""
    words = text.split()
    sample = words[:: len(words) // SAMPLE + 1]
    stop = sum(map(stop_words_of(usual).__contains__, map(str.casefold, sample)))
    if usual != UNKNOWN and stop >= PLAINLY * len(sample):
        return usual
    middle = " ".join(words)
    middle = middle[max(0, len(middle) - CHARACTERS) // 2 :][:CHARACTERS]
    code, probability = _classifier().classify(undisguise(middle) if may_be_disguised(middle) else middle)
    return NAMES.get(code, OTHER) if probability >= SURE else usual


@cache
def _classifier() -> Any:
    """It takes half a second to load, which most classes never need. Dialects would only split its vote."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    classifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    classifier.set_languages([code for code in classifier.nb_classes if len(code) == 2])
    return classifier
