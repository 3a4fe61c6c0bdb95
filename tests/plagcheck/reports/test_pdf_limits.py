from dataclasses import replace

import pytest

from plagcheck.reports.pdf import case_file, length
from plagcheck.reports.pdf.report import report_pdf
from plagcheck.reports.pdf.typeset import NotTypeset
from tests.support.reports import SHARED, made_check, pdf_text


@pytest.mark.parametrize(
    ("variable", "value"), [("PLAGCHECK_MAX_PDF_MEMORY_MB", "80"), ("PLAGCHECK_MAX_PDF_SECONDS", "1")]
)
def test_a_pdf_past_a_limit_is_refused_by_name(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(NotTypeset, match=variable):
        report_pdf(replace(made_check(), notices=[f"{number} {SHARED * 20}" for number in range(5000)]))


def test_a_pair_too_long_to_print_still_has_a_report_and_a_case_file(monkeypatch):
    monkeypatch.setattr(length, "MOST_OF_A_SIDE", 30)
    monkeypatch.setattr(case_file, "LONGEST_WHOLE_WORK", 1000)
    check = made_check(extra=" More follows." * 100 + " The very end.")
    check = replace(check, works={key: replace(work, notices=[]) for key, work in check.works.items()})
    for content in (report_pdf(check), case_file.case_file_pdf(check, check.findings[0])):
        text = pdf_text(content)
        assert "only the first passages are printed" in text
        assert SHARED[:23] in text
    assert "Mira Okafor: the passages in context" in text
