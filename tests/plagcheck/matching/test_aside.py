import re
import textwrap

import pytest

from plagcheck import Settings
from tests.support.engine import flagged, honest, set_aside, spin, wording
from tests.support.essays import essay

HANDOUT = essay("handout", 200)
QUOTED = essay("quoted", 60)
REFERENCES = """Okafor, M. (2019). Rivers and the people who farm beside them. Harbour Press.
Lindqvist, J., & Raman, P. (2021). Silt loads in three deltas. Journal of Wet Places, 14(2), 33-58.
Water Board. (n.d.). How a levee is built and why it fails. https://example.org/levees
Demir, Y. (2015). A short history of irrigation in dry lands (2nd ed.). Upland Books."""


def with_each(size, addition):
    return {name: f"{text}\n\n{addition}" for name, text in honest(size).items()}


def test_a_template_counts_on_neither_side_even_when_edited():
    texts = with_each(2, spin(HANDOUT, 1, 0.04))
    assert flagged(texts) == [("s00", "s01")]
    report = wording(texts, templates=[HANDOUT])
    assert not report.pairs[0].flagged
    assert sum(map(len, set_aside(report, texts, "s00", "template"))) > 0.8 * len(HANDOUT)
    assert flagged(texts, templates=[HANDOUT], settings=Settings(set_aside_templates=False)) == [("s00", "s01")]


def test_a_share_is_of_the_words_that_count():
    [pair] = wording({"a": f"{HANDOUT} {essay(1)}", "b": essay(1)}, templates=[HANDOUT]).pairs
    assert (pair.share_of_a, pair.share_of_b, pair.cosine) == (1, 1, 1)
    assert "leaving out what was set aside" in pair.reasons[0]


def test_an_untouched_template_is_too_short():
    report = wording({"a": HANDOUT, "b": HANDOUT}, templates=[HANDOUT])
    assert (report.pairs, report.texts["a"].status) == ([], "too short")


@pytest.mark.parametrize("marks", ['""', "“”", "‘’", "''", "„“", "«»", "»«", "””", "「」", ("« ", " »"), ("``", "''")])
def test_quotations_are_set_aside_in_any_style(marks):
    texts = with_each(2, f"As she says, {marks[0]}{QUOTED} It isn't so{marks[1]} and I agree.")
    report = wording(texts)
    assert not report.pairs[0].flagged
    assert set_aside(report, texts, "s00", "quotation") == [f"{QUOTED} It isn't so"]
    assert flagged(texts, settings=Settings(set_aside_quotations=False)) == [("s00", "s01")]


@pytest.mark.parametrize("heading", ["References", "WORKS CITED:", "## Bibliography", "Work Sited", "参考文献", ""])
def test_reference_lists_are_set_aside(heading):
    texts = with_each(2, f"{heading}\n{REFERENCES}")
    report = wording(texts)
    assert not report.pairs[0].flagged
    assert set_aside(report, texts, "s00", "references")[0].endswith("Upland Books")
    assert flagged(texts, settings=Settings(set_aside_references=False)) == [("s00", "s01")]


@pytest.mark.parametrize(
    "hide",
    [
        lambda text: f'"{text}"',
        lambda text: "\n\n".join(f"“{paragraph}”" for paragraph in text.split("\n\n")),
        lambda text: " ".join(f'"{sentence.strip()}."' for sentence in text.split(".")),
        lambda text: f'{essay("own", 100)} "{" ".join(text.split())}"',
        lambda text: f"References\n{text}",
        lambda text: f"{essay('own', 400)}\nReferences\nOkafor, M. (2019). Rivers\n{textwrap.fill(text)}",
        lambda text: f"{essay('own', 400)}\n\nReferences\n\n{text}",
        lambda text: f"{essay('own', 400)}\nWorks Cited\n{REFERENCES}\n" + text.replace(". ", ".\n"),
    ],
)
def test_nothing_set_aside_hides_a_copy(hide):
    assert flagged(honest(4) | {"copy": hide(essay(1))}) == [("copy", "s01")]


@pytest.mark.parametrize(
    "style",
    [
        "Okafor (2019) writes:\n\n{} (p. 4)",
        "Okafor writes:\n\n> {}",
        "She writes\n\\begin{{quote}}\n{}\n\\end{{quote}}",
        "She says ‘Most farmers’ {}’ and more",
        "She says “The so-called “wet year” {}” and more",
        "She says ‘…{}’ and more",
        "“{}\n\n“And so on.”",
        'He says "floods are bad. Then she says "{}" and more',
    ],
)
def test_block_nested_and_untidy_quotations_are_set_aside(style):
    assert flagged(with_each(2, style.format(QUOTED))) == []


@pytest.mark.parametrize(
    "listed",
    [
        "Sources\n" + re.sub(r"\(.*?\)|http\S+|\d", "", REFERENCES).title(),
        "That is all. Works Cited " + REFERENCES.replace("\n", " "),
        "References\r" + REFERENCES.replace("\n", "\r"),
        "References\n" + "\n".join(textwrap.fill(entry, 60) for entry in REFERENCES.split("\n")),
        "References\n" + "\n".join(textwrap.fill(entry, 25) for entry in REFERENCES.split("\n")),
        "\n".join(f"https://example.org/{'-'.join(essay(n, 12).split())}" for n in range(4)),
    ],
)
def test_references_are_known_by_their_shape(listed):
    assert flagged(with_each(2, listed)) == []


def test_a_classmates_essay_quoted_piece_by_piece_is_a_copy():
    pieces = " ".join(f'"{sentence.strip()}."' for sentence in essay(1).split("."))
    assert flagged(honest(4) | {"copy": f"{essay('own', 400)} {pieces}"}) == [("copy", "s01")]


def test_a_worksheet_with_short_answers_flags_nobody():
    sheets = {f"s{n}": "\n".join(f"{essay(('q', q), 30)}\n{essay((n, q), 6)}" for q in range(5)) for n in range(12)}
    assert flagged(sheets) == []


def test_two_untouched_handouts_are_not_a_pair_when_the_class_shows_what_they_are():
    report = wording(with_each(12, HANDOUT) | {"blank": HANDOUT, "empty": HANDOUT})
    assert not any(pair.flagged for pair in report.pairs)
    assert report.texts["blank"].status == "too short"


def test_a_sentence_of_ones_own_does_not_make_a_copied_essay_a_handout():
    ring = {f"r{n}": f"{essay('ring', 400)}\n\n{essay(('own', n), 50)}" for n in range(8)}
    assert wording(ring | honest(2)).groups == [list(ring)]


def test_an_answer_that_a_few_of_many_sources_have_is_a_leak():
    past = {f"old{n}": f"{HANDOUT * (n < 3)}\n\n{essay(('old', n))}" for n in range(20)}
    assert len({a for a, b in flagged(with_each(12, HANDOUT), sources=past) if b == "old0"}) == 12


def test_what_most_of_the_class_has_is_shown_as_a_probable_handout():
    texts = with_each(12, HANDOUT)
    texts["s01"] = f"{texts['s00'][:600]} {texts['s01']}"
    report = wording(texts)
    assert flagged(texts) == [("s00", "s01")]
    assert [(common.text, common.used_by) for common in report.common_text] == [(HANDOUT[:-1], 12)]
    assert [len(group) for group in wording(texts, settings=Settings(set_aside_common=False)).groups] == [12]


def test_seven_students_are_too_few_to_make_a_handout():
    assert [len(group) for group in wording(with_each(7, HANDOUT)).groups] == [7]


def test_a_handout_that_past_years_have_too_is_not_a_leak():
    past = {f"old{n}": f"{HANDOUT}\n\n{essay(('old', n))}" for n in range(5)}
    assert flagged(with_each(12, HANDOUT), sources=past) == []


def test_text_that_a_classmate_quotes_is_known_to_be_public():
    texts = with_each(2, QUOTED)
    assert flagged(texts) == [("s00", "s01")]
    assert flagged(texts | {"quoting": f'{essay("own")} "{QUOTED}"'}) == []
