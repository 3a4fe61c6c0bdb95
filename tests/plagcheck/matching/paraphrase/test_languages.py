import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from plagcheck import compare
from plagcheck.matching.paraphrase import embed, load_model, main_model, multilingual_model, readers
from plagcheck.matching.paraphrase.choices import second_model
from plagcheck.matching.paraphrase.sentences import split_sentences
from plagcheck.messages import code_of
from plagcheck.text.text_language import OTHER, language_of
from tests.support.model import needs_model

SPANISH, GERMAN = json.loads((Path(__file__).parents[4] / "benchmarks/samples/other_languages.json").read_text("utf-8"))
REFERENCE = json.loads((Path(__file__).parent / "reference_vectors.json").read_text("utf-8"))
WELSH = (
    "Mae'r ysgol yn agor am naw o'r gloch bob bore, ac mae'r plant yn cerdded yno drwy'r pentref gyda'u rhieni. Ar ôl "
    "cinio byddwn ni'n chwarae pêl-droed ar y cae os nad yw hi'n bwrw glaw. Dw i'n hoffi darllen llyfrau hanes."
)


@cache
def embedded(text):
    return embed([text], choice=multilingual_model())[0]


def check(texts, sources=None):
    kept = {text: embedded(text) for text in (texts | (sources or {})).values()}
    return compare(texts, sources=sources, embeddings=kept)


def flags(report):
    return {(pair.a, pair.b): pair for pair in report.pairs if pair.flagged}


def numbered(texts, prefix="s"):
    return {f"{prefix}{number:02}": text for number, text in enumerate(texts)}


@pytest.mark.parametrize(
    ("text", "usual", "language"),
    [
        (SPANISH["essays"][0], "english", "spanish"),
        (GERMAN["english_essays"][0], "german", "english"),
        ("我认为学校不应该布置太多作业，因为学生需要时间休息和运动。", "unknown", "chinese"),
        (GERMAN["english_essays"][0].translate(str.maketrans("aceopxy", "асеорху")), "english", "english"),
        ("Mitochondria, ribosome, nucleus, vacuole, chloroplast, membrane", "english", "english"),
        (WELSH, "english", OTHER),
    ],
)
def test_each_text_has_its_own_language(text, usual, language):
    assert language_of(text, usual) == language


def test_the_multilingual_model_is_wanted_only_for_another_language():
    assert readers(["english", "english", OTHER]) == {main_model(): [0, 1]}
    assert readers(["english", "russian", "english"]) == {main_model(): [0, 2], multilingual_model(): [0, 1, 2]}


def test_chinese_is_cut_into_its_own_sentences():
    text = "我每天坐公交车上学。" * 3 + "学校离我家很远，" * 20

    assert split_sentences(text)[:3] == [(0, 10), (10, 20), (20, 30)]
    assert max(end - start for start, end in split_sentences(text)) < 90


@needs_model
@pytest.mark.parametrize("choice", [multilingual_model(), second_model()], ids=["multilingual", "second"])
def test_a_converted_model_gives_the_vectors_of_sentence_transformers(choice):
    """The reference is the start of each sentence's mean token vector, from that library, without its end marks."""
    for sentence, expected in REFERENCE[choice.name].items():
        model = load_model(choice)
        found = model.token_vectors([model.tokens(sentence)])[0, 1:-1].mean(axis=0)[: len(expected)]

        assert found @ expected / np.linalg.norm(found) / np.linalg.norm(expected) > 0.99


@needs_model
@pytest.mark.parametrize("sample", [SPANISH, GERMAN], ids=["spanish", "german"])
def test_a_reworded_copy_is_found_in_another_language(sample):
    copy = sample["reworded"][1]

    found = flags(check(numbered(sample["essays"]) | {"z": copy["text"]}))

    assert list(found) == [(f"s{copy['of']:02}", "z")]
    assert any(passage.kind == "paraphrase" for pair in found.values() for passage in pair.passages)


@needs_model
def test_a_translation_of_a_source_is_flagged_with_its_sentences_and_both_languages():
    source = SPANISH["in_english"][0]
    sources = {"Web page": source["text"], **numbered(SPANISH["english_essays"], "Other page ")}

    (pair,) = flags(check(numbered(SPANISH["essays"]), sources)).values()

    assert (pair.a, pair.b) == (f"s{source['of']:02}", "Web page")
    assert "in Spanish" in pair.reasons[0] and "in English" in pair.reasons[0]
    essay = SPANISH["essays"][source["of"]]
    shown = [(essay[p.a_start : p.a_end], source["text"][p.b_start : p.b_end]) for p in pair.passages]
    assert any("abuela" in a and "grandmother" in b for a, b in shown)


@needs_model
def test_a_translation_of_a_classmate_is_flagged_in_a_mixed_class_and_honest_essays_are_not():
    copy = GERMAN["in_english"][1]
    texts = numbered(GERMAN["essays"]) | numbered(GERMAN["english_essays"], "e") | {"a copy": copy["text"]}

    assert list(flags(check(texts))) == [("a copy", f"s{copy['of']:02}")]


@needs_model
def test_a_text_in_a_language_that_no_model_knows_is_said_to_be_unchecked():
    report = compare(numbered(GERMAN["english_essays"]) | {"Siân": WELSH})

    assert report.paraphrase_checked
    assert [code_of(notice) for notice in report.notices] == ["matching.unread"]


@needs_model
def test_without_the_multilingual_model_english_is_still_checked(monkeypatch, tmp_path):
    monkeypatch.setenv("PLAGCHECK_MODEL_MULTILINGUAL", str(tmp_path))

    report = compare(numbered([*GERMAN["english_essays"], GERMAN["essays"][0]]))

    assert report.paraphrase_checked
    assert [code_of(notice) for notice in report.notices] == ["matching.no_multilingual_model"]
