"""Quotations and references are told from plain prose. The samples are model-written."""

import pytest

from plagcheck.text.words import split_words
from tests.support.essays import essay

CHINESE = (
    "此外，这座桥建于1932年，全长约1,200米（含引桥），1958年扩建，1976年，洪水冲毁了北岸，1980年重新通车。",
    "然而，工程师周明（1890-1961）认为，河床太软，桥墩太浅，迟早会出事，后来，事实证明他是对的。",
)


def cited(text, kind):
    words = split_words([text])
    return [words.written(first, after - 1) for first, after in words.asides[kind].T.tolist()]


@pytest.mark.parametrize("opening", ["`code", "'tis", "the '90s", "‘well", '"so', "«so", "\\begin{quote}"])
def test_an_unclosed_mark_before_many_short_paragraphs_is_no_quotation(opening):
    assert cited(f"It starts {opening} here" + "\n\n\n\nand goes on" * 300, "quotation") == []


def test_an_unclosed_mark_does_not_hide_a_later_quotation():
    assert cited("He said 'never mind.\n\nShe said 'the bridge is gone' and left.", "quotation") == [
        "the bridge is gone"
    ]


@pytest.mark.parametrize("start", ["In the '90s", "With `print`"])
def test_a_decade_or_code_does_not_open_a_quotation_for_a_plural_to_close(start):
    assert cited(f"{start} nobody read the students' work.", "quotation") == []


@pytest.mark.parametrize(
    "prose",
    [
        *CHINESE,
        "".join(CHINESE * 4),
        "しかし、この橋は1932年に完成し、1958年、1976年、1980年に修理された。",
        "Однако, мост построили в 1932 году, расширили в 1958, закрыли в 1976, а потом, наконец, снесли.",
        "In 1901, Millbrook had 711,988 people, of whom 56.2% farmed, 35.7% fished and 2.8% did nothing at all.",
    ],
)
def test_prose_with_years_is_no_reference(prose):
    assert cited(f"{essay(1)}\n\n{prose}\n\n{prose}", "references") == []


@pytest.mark.parametrize(
    "entry",
    [
        "[1] 周明. 河流与桥梁[M]. 北京: 河港出版社, 2005.",
        "[2]周明，林芳．三角洲的泥沙［J］．水利月刊，2019，14(2)：33-58．",
        "周明：《河流与桥梁》，北京：河港出版社，2005年，第12页。",
        "Иванов И. И. Реки и мосты. М.: Гавань, 2005. 214 с.",
    ],
)
def test_entries_in_other_scripts_are_references(entry):
    assert cited(f"{essay(1)}\n\n参考文献\n{entry}\n{entry}", "references")[0].count("\n") == 2
