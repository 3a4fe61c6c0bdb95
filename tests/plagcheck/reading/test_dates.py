import pytest

from plagcheck import read
from plagcheck.reading.dates import moment
from tests.support.dated import dated_rtf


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


def test_a_file_says_when_it_was_made_and_changed(tmp_path):
    (tmp_path / "essay.rtf").write_bytes(dated_rtf("The tide went out.", created=1, modified=14))
    facts = read(tmp_path / "essay.rtf").facts
    assert (facts.created, facts.modified) == ("2026-03-01T09:30:00", "2026-03-14T09:30:00")
