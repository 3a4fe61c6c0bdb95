from dataclasses import replace

import pypdfium2
import pytest
import typst

from plagcheck.checks.results import Finding, Work
from plagcheck.matching.results import Evidence, Pair, Passage
from plagcheck.reports.pdf import report, worker
from plagcheck.reports.pdf.case_file import case_file_pdf
from plagcheck.reports.pdf.report import report_pdf
from plagcheck.reports.pdf.typeset import as_json
from plagcheck.reports.records import Event
from tests.support.reports import RESAID, SAID, SHARED, made_check, pdf_text

MARKUP = '#panic("x") *b* _i_ $x$ <l> @r `c` ] // \\u{41} #read("parts.typ")'


def case_file(check, **options):
    history = [Event(check.checked_at, "Tess Teacher", "Referred", "José says that they worked together.")]
    audit = [Event(check.checked_at, "Rae Reviewer", "Viewed")]
    return case_file_pdf(check, check.findings[0], history=history, audit=audit, **options)


def test_the_report_has_passages_in_full_and_what_was_not_compared():
    text = pdf_text(report_pdf(made_check()))
    assert text.count(SHARED) == 2
    for part in (SAID, RESAID, "weaker evidence", "Priya Nair", "It is damaged.", "It needs a password.", "41%"):
        assert part in text
    assert "lighthouses" not in text


def test_a_class_with_nothing_in_it_has_a_report():
    assert "No pair was flagged" in pdf_text(report_pdf(replace(made_check(), works={}, findings=[])))


def test_a_report_too_long_to_print_says_what_it_leaves_out(monkeypatch):
    monkeypatch.setattr(report, "MOST_QUOTED", 300)
    check = made_check()
    text = pdf_text(report_pdf(replace(check, findings=check.findings * 5)))
    assert "the first 2 pairs only" in text
    assert text.count(SHARED) == 4


def test_the_case_file_has_what_a_panel_needs():
    text = pdf_text(case_file(made_check()))
    for part in ("lighthouses", "volcanoes", "ab" * 32, "ef" * 32, "1.2.3", "a score of 0.5", "QUOTATION", "Adaeze"):
        assert part in text
    assert "worked together" in text and "Rae Reviewer" in text
    assert "Priya" not in text


def test_a_students_copy_has_nothing_of_the_other_but_the_passages():
    text = pdf_text(case_file(made_check(extra=" Thanks to José."), copy_for="1"))
    for part in ("Mira Okafor", "lighthouses", RESAID, "Another student", "Referred"):
        assert part in text
    for part in ("José", "Núñez", "nunez", "volcanoes", "ef" * 32, "Adaeze", "worked together", "Rae Reviewer"):
        assert part not in text


def test_a_students_copy_leaves_out_the_others_own_words_inside_a_passage():
    check = made_check()
    own = "Meanwhile my uncle kept bees, goats and a diary behind the old mill."
    texts = {"1": f"{SHARED} {SAID}", "2": f"{SHARED} {own} {SAID}"}
    evidence = Evidence([], 1, 0.6, [], [Passage(0, len(texts["1"]), 0, len(texts["2"]), 19)])
    works = {key: Work(f"Person {key}", text=text) for key, text in texts.items()}
    check = replace(check, works=works, findings=[Finding(Pair("1", "2", True, 1, 1, lambda: evidence))])
    assert "uncle" in pdf_text(case_file(check))
    copy = pdf_text(case_file(check, copy_for="1"))
    assert "uncle" not in copy and "[…]" in copy


@pytest.mark.parametrize("export", [report_pdf, case_file])
def test_markup_stays_text(export):
    check = replace(made_check(MARKUP, f"{MARKUP}\0\x1b\ud800"), title=MARKUP)
    assert pdf_text(export(check)).count(MARKUP) >= 3


def test_nothing_depends_on_colour_or_runs_off_the_page():
    with pypdfium2.PdfDocument(case_file(made_check("W" * 200, "w" * 500))) as pdf:
        for page in pdf:
            pixels = page.render(scale=0.5).to_numpy()
            assert (pixels[..., 0] == pixels[..., 2]).all()
            assert (pixels[:, -15:] == 255).all()


@pytest.mark.parametrize("word", ["条约失败了", "조약은", "договор", "συνθήκη", "שלום", "कलम", "สงคราม"])
def test_every_script_is_printed(word):
    text = pdf_text(case_file(made_check(extra=f"\n\n{word}")))
    if "no font for them" in text:
        pytest.skip("the Noto fonts are not installed")
    assert word in text or word[::-1] in text


@pytest.mark.parametrize(
    ("text", "built_in"), [("“Núñez” – Иван\u200b \u2068…\u2069", True), ("ليلى", False), ("🙂", False)]
)
def test_the_computers_fonts_are_listed_only_for_what_the_main_font_lacks(text, built_in):
    expected = typst.Fonts(include_system_fonts=not built_in)
    assert worker.fonts_for(text).families() == expected.families()


def test_a_missing_font_is_owned_up_to(monkeypatch):
    def with_built_in_fonts(template, content):
        return worker.compile_pdf(template, as_json(content), typst.Fonts(include_system_fonts=False))

    monkeypatch.setattr(report, "typeset", with_built_in_fonts)
    assert "no font for them" in pdf_text(report_pdf(made_check("陈伟")))
    assert "no font for them" not in pdf_text(report_pdf(made_check("Иван")))
