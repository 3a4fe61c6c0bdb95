import re

import pytest

from plagcheck.reports.blanking import blanker
from plagcheck.reports.data import to_csv, to_json
from plagcheck.reports.hiding import hide_names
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
        ("Student 1", "Student life", "Student life"),
    ],
)
def test_names_are_blanked_as_people_write_them(name, text, blanked):
    assert blanker([name])(text) == blanked


def test_ids_are_blanked():
    assert blanker([], ["blackboard:u77013"])("Number U77013.") == "Number ••••••."
