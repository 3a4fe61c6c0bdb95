"""Measurements and pictures in lab reports."""

import pytest

from plagcheck import Settings, compare
from plagcheck.checks.results import Work
from plagcheck.checks.teams import read_teams, with_teams_apart
from plagcheck.reading import Limits
from plagcheck.reading.formats import read_bytes
from tests.support import documents
from tests.support.essays import essay
from tests.support.exercises import NAMES, graph, lab_class, lab_report, measurements, name, sentences

COPY = [(NAMES[0], NAMES[1])]


def check(files, templates=()):
    texts = {file.removesuffix(".docx"): read_bytes(data, Limits()) for file, data in files.items()}
    return compare(texts, templates=[read_bytes(data, Limits()) for data in templates], paraphrase=False)


def flagged(pairs):
    return sorted((pair.a, pair.b) for pair in pairs if pair.flagged)


def test_one_experiment_done_by_everybody_makes_no_flag():
    assert flagged(check(lab_class(30)).pairs) == []


@pytest.mark.parametrize(
    "disguise",
    [
        lambda rows: rows,
        lambda rows: list(zip(*rows, strict=True)),
        lambda rows: [[cell.replace(".", ",") + " s" for cell in row] for row in rows],
        lambda rows: [*rows[:2], [*rows[2][:2], "15.07", rows[2][3]], *rows[3:]],
    ],
    ids=["as it is", "on its side", "commas and units", "one changed"],
)
def test_a_copied_table_is_flagged(disguise):
    pairs = check(lab_class(s1={"rows": disguise(measurements(0))})).pairs
    assert flagged(pairs) == COPY
    assert "nobody else does" in pairs[0].reasons[0]
    assert [passage.kind for passage in pairs[0].passages] == ["data"]


def test_data_that_was_handed_out_or_that_most_have_is_not():
    same = {"rows": measurements(0)}
    assert flagged(check(lab_class(s1=same), [lab_report(**same)]).pairs) == []
    assert flagged(check(lab_class(**{f"s{n}": same for n in range(9)})).pairs) == []


def test_years_and_even_steps_are_no_measurements():
    same = {"rows": [["1914", "1918", "1939", "1945"], ["125", "250", "375", "500"], ["1066", "1789", "1815", "1848"]]}
    assert flagged(check(lab_class(s0=same, s1=same)).pairs) == []


@pytest.mark.parametrize("again", [{}, {"scale": 0.6}, {"scale": 1.5}, {"kind": "JPEG"}], ids=str)
def test_a_picture_is_flagged_even_when_resized_or_saved_again(again):
    pairs = check(lab_class(s1={"pictures": [graph(99), graph(0, **again)]})).pairs
    assert flagged(pairs) == COPY
    assert pairs[0].evidence.pictures == [(0, 1, 0)]


def test_a_picture_is_known_again_in_a_pdf():
    picture = f"#image(bytes({tuple(graph(0))}), width: 9cm)"
    rules = f"#show: body => [#body #place(bottom, [{picture}])]"
    files = lab_class() | {f"{NAMES[1]}.docx": documents.typeset(essay(1), rules)}
    assert flagged(check(files).pairs) == COPY


def test_logos_the_templates_pictures_and_stock_images_are_not():
    logo, same = {"logo": graph(50)}, {"pictures": [graph(51)]}
    assert flagged(check(lab_class(s0=logo, s1=logo)).pairs) == []
    assert flagged(check(lab_class(s0=same, s1=same), [lab_report(**same)]).pairs) == []
    stock = {f"s{n}": {"pictures": [graph(51, scale=1 - n / 20)]} for n in range(6)}
    assert flagged(check(lab_class(**stock)).pairs) == []


@pytest.mark.parametrize(("shares_all", "also_answers", "apart"), [(0, 0, "partners"), (0, 1, ""), (1, 1, "partners")])
def test_partners_may_share_what_they_were_allowed(shares_all, also_answers, apart):
    copy = {"rows": measurements(0), "pictures": [graph(0)]} | ({"answers": sentences(1, 3)[0]} if also_answers else {})
    report = check(lab_class(s1=copy, s3={"rows": measurements(2)}))
    works = {key: Work(key, team=int(key in NAMES[:3]), team_shares_all=bool(shares_all)) for key in report.texts}
    judged = {(pair.a, pair.b): pair for pair in with_teams_apart(report.pairs, works, Settings())}
    assert (judged[COPY[0]].apart, judged[COPY[0]].flagged) == (apart, not apart)
    assert judged[NAMES[2], NAMES[3]].flagged


def test_a_class_that_plainly_worked_in_pairs_is_not_flagged_for_its_data():
    report = check(lab_class(**{f"s{n + 1}": {"rows": measurements(n)} for n in range(0, 12, 2)}))
    pairs = with_teams_apart(report.pairs, {key: Work(key) for key in report.texts}, Settings())
    assert flagged(pairs) == []
    assert [pair.apart for pair in pairs if pair.apart] == ["teamwork"] * 6


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann Abara\tBo Brandt\nCy Castro\tDi Duarte\t\n",
        "ann abara, BRANDT Bo\n\nCy Castro and p3@example.edu",
        "Student\tPartner\nAnn Abara\tBo Brandt\nBo Brandt\tAnn Abara\nCastro, Cy\tDuarte, Di",
        "Last;First;Team\nAbara;Ann;1\nCastro;Cy;2\nBrandt;Bo;1\nDuarte;Di;2\n004;Pupil;3",
        "Team red\tAnn Abara\nTeam Red\tBo Brandt\nBlue\tCy Castro\nBlue\tDi Duarte",
    ],
)
def test_teams_are_read_however_the_spreadsheet_has_them(pasted):
    known_as = {str(n): [name(n), f"p{n}@example.edu"] for n in range(5)}
    assert read_teams(pasted, known_as) == ([["0", "1"], ["2", "3"]], [])


def test_a_stranger_or_a_namesake_is_reported_and_not_guessed():
    known_as = {"0": [NAMES[0]], "1": [NAMES[1]], "2": [NAMES[2]], "3": [NAMES[2]]}
    teams = read_teams("Ann Abara\tBo Brandt\tCy Castro\tEve Ekberg", known_as)
    assert teams == ([["0", "1"]], ["Cy Castro", "Eve Ekberg"])
