import re

import pytest

from plagcheck.reports.blanking import Blanker
from plagcheck.reports.data import to_csv, to_json
from plagcheck.reports.hiding import file_alias, hide_names
from plagcheck.reports.identities import Identity
from plagcheck.reports.pdf.case_file import case_file_pdf
from plagcheck.reports.pdf.report import report_pdf
from tests.support.reports import made_check, pdf_text

EXPORTS = {
    "json": to_json,
    "csv": to_csv,
    "report": lambda check: pdf_text(report_pdf(check)),
    "case file": lambda check: pdf_text(case_file_pdf(check, check.findings[0])),
}
NAMES = re.compile("mira|okafor|josé|núñez|nunez|priya|adaeze", re.IGNORECASE)


@pytest.mark.parametrize("export", EXPORTS)
def test_no_name_is_left_in_any_export(export):
    check = made_check(extra=" With thanks to José.")
    assert NAMES.search(EXPORTS[export](check))
    hidden = EXPORTS[export](hide_names(check, {key: f"Student {key}" for key in check.works}))
    assert "Student 2" in hidden
    assert not NAMES.search(hidden)


@pytest.mark.parametrize(
    ("name", "text", "blanked"),
    [
        ("Will Long", "LONG, Will will write a long essay", "••••, •••• will write a long essay"),
        ("Will Long", "by will long", "by •••••••••"),
        ("okaformira", "Okafor, Mira: a mirage", "••••••, ••••: a mirage"),
        ("Anne-Marie O'Neil", "Marie O’Neil's essay", "••••• O’••••'s essay"),
        ("José Núñez", "Jose Nunez", "•••• •••••"),
        ("陈伟", "我是陈伟。", "我是••。"),
        ("m.okafor@example.edu", "Okafor (m.okafor@example.edu)", "•••••• (••••••••••••••••••••)"),
        ("Mira - Essay 1", "Essay by Mira", "Essay by ••••"),
        ("okaformira", "Okafor told mira. The end", "•••••• told ••••. The end"),
        ("theronliadaeze", "The Theron and Adaeze", "The •••••• and ••••••"),
        ("Zebulon Pike", "zebulon, ZebulonPike, pzebulon, a pike", "•••••••, •••••••••••, ••••••••, a pike"),
        ("Jörg Møller", "Joerg MOLLER, Jo\u0308rgs", "••••• ••••••, ••••••"),
        ("Анна Иванова", "у Ивановой", "у ••••••••"),
        ("王小明", "小明说", "••说"),
        ("Lee_20260417", "No 2026-0417, in 2026", "No •••••••••, in 2026"),
        ("Student 1", "Student life", "Student life"),
        ("Don Won", "Don't ask Don: he won’t, and don't ask Won's", "Don't ask •••: he won’t, and don't ask •••'s"),
        ("wellstom", "Well, Tom is Wells", "Well, ••• is •••••"),
        ("youngwill", "Will helped", "•••• helped"),
    ],
)
def test_names_are_blanked_as_people_write_them(name, text, blanked):
    assert Blanker([Identity([name])])(text) == blanked


def test_ids_are_blanked():
    assert Blanker([Identity(["blackboard:u77013"])])("Number U77013.") == "Number ••••••."


def test_cover_lines_and_file_properties_say_who_an_anonymous_student_is():
    cover = "Name: Mira Okafor\nCandidate 48 213\nmo7x1@example.edu\n14.03.2026\n\nThe treaty failed."
    blank = Blanker([Identity(["anon_k3Zp9"], cover, ["Adaeze", "Microsoft Office User"])])
    assert blank("mira, 48213, mo7x1, Adaeze") == "••••, •••••, •••••, ••••••"
    assert blank(rest := "The Office treaty of 14.03.2026") == rest


def test_addresses_and_numbers_that_nobody_is_known_by_go_but_figures_stay():
    blank = Blanker(strangers=True)
    assert blank("x@example.org, s1234567, ID: 12 345") == "•••••••••••••, ••••••••, ID: ••••••"
    assert blank(figures := "In 1914-1918, 250000 men and 1,234,567 horses; pi is 3.14159.") == figures


@pytest.mark.parametrize(
    "figure", ["112.47", "-890.35 kJ", "0.00125M", "3.141593", "3,141593", "96485,33", "12.5 13.75 14.2", "1.5-2.25"]
)
def test_a_decimal_is_evidence_even_on_a_short_line_near_the_top(figure):
    text = f"Molar mass?\n{figure}\nWhy?"
    assert Blanker([Identity(["Mira Okafor"], text)], strangers=True)(text) == text


@pytest.mark.parametrize(
    "number", ["7031-0580", "7031-4582", "2026-0417", "2026-4417", "21-345-678", "S7031-0580", "7031\u20110580"]
)
def test_a_hyphenated_number_goes_though_nobody_here_is_known_by_it(number):
    line = "Essay 2, {} 2026, on the war of 1939-1945"
    assert Blanker(strangers=True)(line.format(number)) == line.format("•" * len(number))


@pytest.mark.parametrize(
    "figure",
    [
        *("1939-1945", "1939–45", "476-1453", "1279-1213 BC", "2026-03-14", "14-03-2026", "2500-4000", "10-20-30-40"),
        *("112-134", "4417-4432", "10234-51", "pp. 2301-2950", "1250.5-1875.25", "0.7031-0.0580"),
        *("ISSN 0028-0836", "978-0-19-953556-9", "10.1000/1234-020-2649"),
    ],
)
def test_dates_ranges_and_references_with_hyphens_stay(figure):
    assert Blanker(strangers=True)(text := f"See {figure}, above.") == text


def test_an_id_with_points_in_it_is_still_blanked():
    blank = Blanker([Identity(["48213"], "Student number: 2026.0417\n12.345.678\n\nText")])
    assert blank("48.213, 2026.0417, 12.345.678") == "••••••, •••••••••, ••••••••••"


def test_the_word_for_a_class_s_topic_stays_though_a_file_is_named_after_it():
    blank = Blanker([Identity(["Mira - Glaciers"]), *(Identity([], f"On glaciers, {n}") for n in range(5))])
    assert blank("mira saw glaciers") == "•••• saw glaciers"


def test_what_is_struck_for_good_is_not_guessed_from_a_word_without_a_capital():
    assert Blanker([Identity(["homerann"])], sure=True)("Homer went home") == "••••• went home"


def test_a_stop_word_is_not_struck_for_good_on_a_guess():
    assert Blanker([Identity(["youngwill"])], sure=True)("Will it? Will Young says so") == "Will it? •••••••••• says so"


@pytest.mark.parametrize(("name", "alias"), [("Ann.HEIC", "File 1.heic"), ("a.Rmd", "File 1.rmd"), ("A.Lee", "File 1")])
def test_a_file_keeps_its_ending_unless_that_may_be_a_name(name, alias):
    assert file_alias(1, name) == alias


def test_a_name_is_blanked_in_every_spelling_by_which_its_student_is_recognised():
    assert Blanker([Identity(["Þór Guðmundsson"])])("Ask Thor Gudmundsson") == "Ask •••• •••••••••••"
