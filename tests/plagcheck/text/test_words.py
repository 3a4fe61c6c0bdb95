import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagcheck.sections import Content
from plagcheck.text.words import split_words
from tests.support.engine import LOOK_ALIKES, quick
from tests.support.essays import essay


def written(text):
    words = split_words([text])
    return [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]


def stems(text, language=None):
    words = split_words([text], language)
    return words.hashes[words.terms].tolist()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It's the dogs' day_off", ["It's", "the", "dogs", "day", "off"]),
        ("Pi is 3.14, not 1,200. 5 is", ["Pi", "is", "3.14", "not", "1,200", "5", "is"]),
        ("हिंदी भाषा", ["हिंदी", "भाषा"]),
        ("كَتَبَ الوَلَدُ", ["كَتَبَ", "الوَلَدُ"]),
        ("我用NFL队", ["我", "用", "NFL", "队"]),
        ("コンピュータを使う", ["コンピュータ", "を", "使", "う"]),
        ("ไปที่นี่", ["ไป", "ที่", "นี่"]),
        ("a😀b \ud800 c", ["a", "b", "c"]),
    ],
)
def test_words_in_every_script(text, expected):
    assert written(text) == expected


@quick
@given(st.lists(st.text(max_size=60), min_size=1, max_size=5))
def test_a_text_has_the_same_words_whatever_comes_with_it(texts):
    together = split_words(texts, "english")
    for number, text in enumerate(texts):
        alone, part = split_words([text], "english"), together.of(number)
        assert together.starts[part].tolist() == alone.starts.tolist()
        assert together.hashes[together.terms[part]].tolist() == alone.hashes[alone.terms].tolist()
        assert all(0 <= start < end <= len(text) for start, end in zip(alone.starts, alone.ends, strict=True))


@pytest.mark.parametrize(
    "disguised",
    [
        "The Money moves a Market to its price".translate(LOOK_ALIKES),
        "T\u200bhe Mo\u00adney mo\u2060ves a Mar\u200aket to its pri\ufeffce",
        "The\u00a0Money\u2003moves\u3164a\u2800Market\tto its  price",
        "Ｔｈｅ Ｍｏｎｅｙ 𝐦𝐨𝐯𝐞𝐬 a Market tο its price",
        "T h e  M o n e y  m o v e s  a  M a r k e t  t o  i t s  p r i c e",
        "The Money moves a Market to its price".replace(" ", "\u200a"),
        "Thé Mone\u0323y moves a Märket to its price",
        "THE MONEY MOVED A MARKET TO ITS PRICES",
    ],
)
def test_disguises_and_endings_change_nothing(disguised):
    assert stems(disguised, "english") == stems("The Money moves a Market to its price", "english")


def test_disguises_are_noticed():
    text = essay(1)
    notices = split_words([text, text.translate(LOOK_ALIKES), text.replace("a", "a\u200b")]).notices
    assert notices[0] == []
    assert ["look-alike" in notice for notice in notices[1]] == [True]
    assert ["invisible" in notice for notice in notices[2]] == [True]


RUSSIAN = "Он сказал, что сор и роса на траве не мешают, а мы с ним пошли в город по дороге и не вернулись"
GREEK = "Ο ήλιος και το φεγγάρι είναι στον ουρανό, και η θάλασσα με τα νησιά είναι για όλους"


@pytest.mark.parametrize(("text", "language"), [(RUSSIAN, "russian"), (GREEK, "greek")])
def test_real_russian_and_greek_are_left_alone(text, language):
    assert split_words([text * 3]).language == language
    assert split_words([text * 3, essay(1, 900)]).notices == [[], []]


def test_latin_letters_in_russian_are_undone():
    assert stems(RUSSIAN.translate(str.maketrans("аеорс", "aeopc")), "russian") == stems(RUSSIAN)


def test_stems_follow_the_language_of_the_class_and_not_its_sources():
    words = split_words(["Las casas y la casa de los niños en el campo", essay(1)], voters=1)
    assert words.language == "spanish"
    assert words.terms[1] == words.terms[4]
    assert words.stop[:4].tolist() == [True, False, True, True]


def test_answers_are_numbered_within_their_row():
    assert split_words([Content.of_answers(zip("ABC", ["a b", "", "c"], strict=True)), "d"]).questions.tolist() == [
        1,
        1,
        3,
        0,
    ]
