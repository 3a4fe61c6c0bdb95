"""Two answers are the same however they were typed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagcheck.answers.values import fits_key, plain


@pytest.mark.parametrize(
    "forms",
    [
        ["0.5", ".50", "0,5", "1/2", "5e-1", "5 × 10^-1", "5x10⁻¹", "+0.5", "½", "０.５", "0.5."],
        ["1200", "1,200", "1 200", "1.2E3", "1200.00", "1.200,0"],
        ["-890 kJ", "−890kJ", "-890.0 KJ"],
        ["Iron", " iron. ", "IRON"],
        ["red; blue", "Blue;Red;"],
    ],
)
def test_one_answer_has_one_form(forms):
    assert len(set(map(plain, forms))) == 1


def test_different_answers_stay_different():
    answers = ["5", "-5", "50", "0.5", "5%", "5 g", "1/0", "H2O", "H20", "metalic", "metallic", "1.2.3", "1, 2", "."]
    assert len(set(map(plain, answers))) == len(answers)


@pytest.mark.parametrize(
    ("answer", "key", "fits"),
    [
        ("100.1", "100.09", True),
        ("44.8", "44.8 L", True),
        ("44.8 mL", "44.8 L", False),
        ("890", "-890", False),
        ("3", "3.4", False),
    ],
)
def test_a_rounded_number_fits_the_key(answer, key, fits):
    assert fits_key(plain(answer), plain(key)) == fits


@given(*[st.text("0123456789.,/e^x-− '²½٣;", max_size=14) | st.text(max_size=8)] * 2)
def test_any_answer_can_be_compared(answer, key):
    assert fits_key(plain(answer), plain(answer))
    assert fits_key(plain(answer), plain(key)) == (plain(answer) == plain(key)) or any(map(str.isdigit, plain(answer)))
