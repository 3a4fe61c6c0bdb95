"""A copy is found, and its disguise reported, whatever was done to its spaces and letters."""

import re

import pytest

from plagcheck import compare
from plagcheck.text.words import split_words
from tests.support.essays import essay
from tests.support.reading import ESSAY

CLASS = {f"Student {number}": essay(number) for number in range(6)}


def split(gap):
    return lambda text: re.sub(r"\b(\w{2})(\w{2,})", rf"\1{gap}\2", text)


DISGUISES = {
    "no spaces": (lambda text: text.replace(" ", ""), "matching.run_together"),
    "every other space": (lambda text: re.sub(r"(\S+) (\S+) ", r"\1\2 ", text), "matching.run_together"),
    "split words": (split(" "), "matching.spaced"),
    "long words split": (lambda text: re.sub(r"\b([a-z]{3})([a-z]{2,})", r"\1 \2", text), "matching.spaced"),
    "hyphenated words": (split("-"), "matching.spaced"),
    "0 for o": (lambda text: text.replace("o", "0"), "matching.retyped"),
    "I for l": (lambda text: text.replace("l", "I"), "matching.retyped"),
    "1 for l, and 0": (lambda text: text.replace("l", "1").replace("o", "0"), "matching.retyped"),
}


@pytest.mark.parametrize("others", [{}, CLASS], ids=["two", "class"])
@pytest.mark.parametrize("name", DISGUISES)
def test_a_disguised_copy_is_found_whole_and_gets_a_notice(name, others):
    disguise, code = DISGUISES[name]
    report = compare(others | {"Ann": ESSAY, "Bo": disguise(ESSAY)}, paraphrase=False)
    [pair] = [pair for pair in report.pairs if pair.flagged]
    assert (pair.a, pair.b) == ("Ann", "Bo")
    assert min(pair.share_of_a, pair.share_of_b) > 0.9
    assert {key: [n.code for n in text.notices] for key, text in report.texts.items() if text.notices} == {"Bo": [code]}


@pytest.mark.parametrize("name", ["no spaces", "split words"])
def test_one_disguised_paragraph_is_found_where_it_stands(name):
    hidden = DISGUISES[name][0](ESSAY)
    texts = CLASS | {"Ann": f"{essay('a')}\n\n{ESSAY}", "Bo": f"{essay('b')}\n\n{hidden}\n\n{essay('c')}"}
    [pair] = [pair for pair in compare(texts, paraphrase=False).pairs if pair.flagged]
    assert [texts["Bo"][passage.b_start : passage.b_end] for passage in pair.passages] == [hidden.rstrip(".")]


def test_zeros_are_read_as_the_letter_of_the_words_own_alphabet():
    text = "он шёл по мосту и говорил что это очень хорошо но не для него"
    words = split_words([text, text.replace("о", "0")])
    assert words.terms[words.of(0)].tolist() == words.terms[words.of(1)].tolist()


def test_names_figures_and_a_few_slips_are_no_disguise():
    honest = f"""{ESSAY} Ian McIntosh of Iowa set eth0, ttyS0 and x0 at t0, ran 100m in the 10th race of WWII, and read
    https://example.org/averylongaddresswithnospacesinitatall. He went in to town every one day, thenight too."""
    assert split_words([ESSAY, honest, *CLASS.values()]).notices == [[]] * 8
