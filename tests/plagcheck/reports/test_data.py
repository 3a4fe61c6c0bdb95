import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagcheck.intake.names import distinct_names
from plagcheck.messages import percent
from plagcheck.reports.data import to_csv, to_json
from tests.support.reports import made_check


def test_json_names_people_and_lists_what_was_not_read():
    report = json.loads(to_json(made_check()))
    (pair,) = report["pairs"]
    assert (pair["a"], pair["b"], pair["share_of_a"]) == ("Mira Okafor", "José Núñez", 0.41)
    assert [passage["kind"] for passage in pair["passages"]] == ["wording", "paraphrase"]
    assert "Adaeze Okafor" in pair["reasons"][-1]
    assert [each["notices"] for each in report["submissions"]] == [
        ["Mira Okafor 2.pdf was not compared. It needs a password."],
        [],
        [],
    ]


def test_csv_has_a_row_for_each_pair():
    (row,) = csv.DictReader(io.StringIO(to_csv(made_check()).encode().decode("utf-8-sig")))
    assert (row["b"], row["flagged"], row["score"], row["decision"]) == ("José Núñez", "yes", "0.9000", "Referred")
    assert (row["wording_passages"], row["paraphrase_passages"]) == ("1", "1")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(1)", "\t=1", "\r=1", " =1", "＝1", "a;=1", "a\n=1", 'a;"=1']
)
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(name, delimiter):
    rows = csv.reader(io.StringIO(to_csv(made_check(name, name))), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@＝"))]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text(min_size=1))
def test_json_keeps_any_name_and_holds_no_control_character(name):
    text = to_json(made_check(name))
    assert json.loads(text)["pairs"][0]["a"] == name
    assert not [letter for letter in text[:-1] if letter < " " or "\x7f" <= letter <= "\x9f"]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.sampled_from(["Wei", "Wei (2)", "Wei (3)", "Mira"])))
def test_namesakes_get_distinct_names_and_the_first_keeps_theirs(names):
    labels = distinct_names(names)
    assert len(set(labels)) == len(names)
    assert all(labels[names.index(name)] == name for name in names)


def test_rounding_never_claims_all_or_nothing():
    assert [percent(share) for share in (0, 0.001, 0.41, 0.999, 1)] == ["0%", "1%", "41%", "99%", "100%"]
