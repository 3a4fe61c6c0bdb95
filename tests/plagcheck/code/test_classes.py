"""Code is judged against its class."""

import json
import re

import pytest

from plagcheck import Settings, compare
from plagcheck.code.lexing import islands
from plagcheck.matching import paraphrase
from plagcheck.matching.reopening import open_pairs
from plagcheck.matching.results import Renaming
from tests.support.essays import essay
from tests.support.programs import code, honest, program, renamed, written
from tests.support.reading import parse

STARTER = written(program("starter", functions=4), "python")
COPIED = written(program("copied"), "python")


def flagged(texts, **options):
    return {(pair.a, pair.b) for pair in compare(texts, paraphrase=False, **options).pairs if pair.flagged}


def on_starter(size):
    return {name: code(f"{STARTER}\n{content.text}") for name, content in honest(size=size).items()}


def aside(text, language):
    spans = compare({"a": code(text, language)}).texts["a"].set_aside
    return [text[span.start : span.end] for span in spans if span.kind == "boilerplate"]


@pytest.mark.parametrize("others", [0, 20, 150])
@pytest.mark.parametrize("kept", [True, False], ids=["others built on it", "others replaced it"])
def test_a_hundred_untouched_starters_are_not_flagged(others, kept):
    untouched = {f"Idle {number}": code(f"# Student {number}\n{STARTER}") for number in range(100)}
    assert flagged(untouched | (on_starter(others) if kept else honest(size=others))) == set()


def test_an_evident_starter_is_shown_and_hides_no_copy():
    texts = on_starter(12) | {"Ann": code(f"{STARTER}\n{COPIED}"), "Bo": code(f"{STARTER}\n{renamed(COPIED)}")}
    texts |= {f"Idle {number}": code(STARTER) for number in range(4)}
    report = compare(texts)
    [pair] = [pair for pair in report.pairs if pair.flagged]
    assert (pair.a, pair.b) == ("Ann", "Bo")
    assert min(passage.a_start for passage in pair.passages) > 0.95 * len(STARTER)
    assert report.common_text[0].text in STARTER
    assert report.texts["Idle 0"].status == "too short"


@pytest.mark.parametrize(
    "template", [code(STARTER), f"Begin with the student's file:\n\n{STARTER}"], ids=["file", "pasted"]
)
def test_a_given_starter_is_set_aside_however_few_have_it(template):
    texts = honest() | on_starter(2)
    assert flagged(texts) == {("Honest 0", "Honest 1")}
    assert flagged(texts, templates=[template]) == set()
    assert flagged(texts, templates=[template], settings=Settings(set_aside_templates=False))


@pytest.mark.parametrize("size", [2, 6, 40])
def test_a_short_exercise_with_one_natural_answer_flags_nobody(size):
    answers = [
        "def largest(xs):\n    best = xs[0]\n    for x in xs:\n"
        "        if x > best:\n            best = x\n    return best",
        "def largest(xs):\n    m = xs[0]\n    for i in range(1, len(xs)):\n"
        "        if xs[i] > m:\n            m = xs[i]\n    return m",
    ]
    call = "\nprint(largest([3, 9, 4]))"
    assert flagged({f"S{n}": code(answers[n % 5 == 4].replace("xs", f"v{n}") + call) for n in range(size)}) == set()


@pytest.mark.parametrize(("ring", "others"), [(2, 0), (2, 1), (3, 2), (12, 18), (12, 6)])
def test_a_long_program_is_flagged_however_many_have_it(ring, others):
    copies = {f"Ring {n}": code(COPIED.replace("total", f"total{n}")) for n in range(ring)}
    assert flagged(honest(size=others) | copies) == {(a, b) for a in copies for b in copies if a < b}


@pytest.mark.parametrize("size", [2, 3, 5])
def test_a_few_honest_programs_are_not_flagged(size):
    assert flagged(honest(size=size)) == set()


def test_two_who_copied_a_source_are_each_flagged_with_it():
    report = compare(honest() | {"Ann": code(COPIED), "Bo": code(renamed(COPIED))}, sources={"Web": code(COPIED)})
    verdicts = {(pair.a, pair.b): pair.flagged or pair.apart for pair in report.pairs if pair.score > 0.5}
    assert verdicts == {("Ann", "Web"): True, ("Bo", "Web"): True, ("Ann", "Bo"): "one source"}


def test_one_students_programs_are_not_paired():
    texts = honest() | {"Ann": code(COPIED), "Ann again": code(COPIED)}
    assert flagged(texts, authors={"Ann": "ann", "Ann again": "ann"}) == set()


def test_renamings_and_rare_words_are_the_evidence():
    remark = "# recieve the wieghts\n"
    texts = honest() | {"Ann": code(remark + COPIED)}
    texts["Bo"] = code(remark + re.sub(r"\btotal\b", "sum", COPIED))
    pair = compare(texts).pairs[0]
    assert pair.evidence.renamings == [Renaming("total", "sum", len(re.findall(r"\btotal\b", COPIED)))]
    assert pair.flipped().evidence.renamings[0].in_a == "sum"
    assert {"recieve", "wieghts"} <= {term.term for term in pair.rare_terms if term.used_by == 2}


def test_every_pair_opens_again_just_as_it_was():
    texts = on_starter(10) | {"Ann": code(COPIED), "Bo": code(renamed(COPIED))}
    report = compare(texts)
    for pair in report.pairs[:5]:
        assert open_pairs(report.context(), texts, [(pair.a, pair.b)])[0].as_dict() == pair.as_dict()


def test_a_report_made_before_code_was_a_kind_opens_as_prose():
    texts = {"Ann": COPIED, "Bo": COPIED}
    [pair] = open_pairs(
        compare(texts, paraphrase=False).context(), {k: code(v) for k, v in texts.items()}, [("Ann", "Bo")]
    )
    assert {passage.kind for passage in pair.passages} == {"wording"}


def test_code_needs_no_paraphrase_model_and_has_no_quotations(monkeypatch):
    monkeypatch.setattr(paraphrase, "embed", None)
    report = compare(honest("c") | {"Ann": code('int main() { printf("%d and some more words", 1); }', "c")})
    assert (report.notices, report.texts["Ann"].set_aside) == ([], [])


def test_a_notebooks_cells_are_each_compared_as_their_kind():
    def notebook(prose, source):
        cells = [{"cell_type": "markdown", "source": prose}]
        cells += [{"cell_type": "code", "source": part} for part in source.split("\n\n\n")]
        return parse(json.dumps({"cells": cells, "nbformat": 4}).encode(), "lab.ipynb")

    texts = {name: notebook(essay(name), content.text) for name, content in honest().items()}
    texts |= {"Ann": notebook(essay("Ann"), COPIED), "Bo": notebook(essay("Bo"), renamed(COPIED))}
    texts |= {"Cy": parse(f"{essay('Ann')}\n\n```{{r}}\nplot(cars)\n```\n".encode(), "lab.Rmd")}
    assert [(part.kind, part.language) for part in texts["Cy"].sections] == [("prose", ""), ("code", "r")]
    pairs = compare(texts, paraphrase=False).pairs
    kinds = {(pair.a, pair.b): {passage.kind for passage in pair.passages} for pair in pairs if pair.flagged}
    assert kinds == {("Ann", "Bo"): {"code"}, ("Ann", "Cy"): {"wording"}}


def test_licences_and_generated_or_vendored_code_are_set_aside():
    assert aside("/* Copyright 2020 Ann. MIT licence */\nint x; // mine", "c") == ["Copyright 2020 Ann. MIT licence"]
    assert aside("/* Lab 4. Do not edit main. */\nint x;", "c") == []
    assert aside("// Code generated by stringer; DO NOT EDIT.\nfunc f() {}", "go")[0].endswith("f() {}")
    assert aside("/*! tinylib v2.1 */\nfunction f() {}", "javascript")[0].endswith("f() {}")
    assert "b();" in aside("a();\n//GEN-BEGIN:init\nb();\n//GEN-END:init\nc();", "java")[0]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("java", 'a = "open;\nb = "shut";', ['"open;', '"shut"']),
        ("python", 'x = f"a {b} c" + d', ['f"a {', '} c"']),
        ("python", 'def f():\n    """It\'s\n    so."""\n', ['"""It\'s\n    so."""']),
        ("javascript", "x = a / b / c; y = /['\"]/; z = `${a}`;", ["/['\"]/", "`${", "}`"]),
        ("matlab", "x = a' * b'; y = 'it';", ["'it'"]),
        ("rust", "fn f<'a>(x: &'a str) { '\"' } /* a /* b */ c */", ["'\"'", "/* a /* b */ c */"]),
        ("cpp", 'x = R"(a " b)"; y;', ['R"(a " b)"']),
    ],
)
def test_each_languages_odd_strings(language, text, expected):
    assert [text[start:end] for start, end, _ in islands(text, language)] == expected


@pytest.mark.parametrize("name", ["answer.txt", "main.c.txt", "main (1).C"])
def test_a_program_under_another_name_is_still_code(name):
    assert [part.kind for part in parse(written(program(1), "c").encode(), name).sections] == ["code"]


def test_an_essay_that_quotes_code_is_prose():
    assert not parse(f"{essay(1)}\n\n#include <stdio.h>\n\n{essay(2)}".encode(), "essay.txt").sections
