import datetime
import io

import docx
import pytest

from plagcheck import read
from plagcheck.reading.dates import moment


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2026-03-14T21:05:33Z", "2026-03-14T21:05:33+00:00"),
        ("2026-03-14T21:05:33.123456789", "2026-03-14T21:05:33"),
        ("D:20260314210533+01'00'", "2026-03-14T21:05:33+01:00"),
        (r"\yr2026\mo3\dy14\hr21\min5}", "2026-03-14T21:05:00"),
        ("1601-01-01T00:00:00Z", ""),
        ("2026-13-45", ""),
        ("yesterday", ""),
    ],
)
def test_a_date_is_read_in_each_format_or_not_at_all(written, meant):
    assert moment(written) == meant


def test_a_word_file_says_when_it_was_made_and_changed(tmp_path):
    document, saved = docx.Document(), io.BytesIO()
    document.add_paragraph("The tide went out.")
    document.core_properties.created = datetime.datetime(2026, 3, 1, 9, 30)
    document.core_properties.modified = datetime.datetime(2026, 3, 14, 21, 5)
    document.save(saved)
    (tmp_path / "essay.docx").write_bytes(saved.getvalue())
    facts = read(tmp_path / "essay.docx").facts
    assert (facts.created, facts.modified) == ("2026-03-01T09:30:00+00:00", "2026-03-14T21:05:00+00:00")
