"""Lab partners and the sections of a class."""

import json

import pytest
from django.urls import reverse

from plagcheck.cli import main
from tests.support.checks import check, flagged_names, run_jobs
from tests.support.command import write
from tests.support.exercises import NAMES, lab_class, measurements
from tests.support.pages import parse, texts, visit, words
from tests.support.uploading import hand_in


def files():
    """Two pairs share their data: one within a section, and one across two."""
    work = lab_class(10, s1={"rows": measurements(0)}, s3={"rows": measurements(2)})
    work = dict(
        zip(
            [*NAMES, *(f"Kim {name}" for name in ("Eze", "Fox", "Gil", "Ito", "Roy", "Wu"))], work.values(), strict=True
        )
    )
    return {f"Lab/Period {1 if n < 3 else 2}/{name}.docx": data for n, (name, data) in enumerate(work.items())}


@pytest.fixture
def declare(assignment, client, teacher):
    assignment.paraphrase = False
    assignment.save()
    hand_in(assignment, files())
    check(assignment)
    client.force_login(teacher)

    def post(**data):
        page = parse(
            client.post(reverse("scans:partners", args=[assignment.pk]), {"share": "data"} | data, follow=True)
        )
        run_jobs()
        return words(page, "body"), flagged_names(assignment.scans.current().get())

    return post


def test_declared_partners_are_shown_apart_until_their_team_is_removed(client, assignment, declare):
    page, flagged = declare(pasted="Abara, Ann\tBo Brandt\tEve Ekberg")
    assert "Ann Abara, Bo Brandt Data and pictures" in page
    assert "not found in the class, or are the names of two students: Eve Ekberg." in page
    assert flagged == [NAMES[2:]]
    assert "allowed to work together" in words(visit(client, "report", assignment), "#apart")
    page, flagged = declare(pasted="no names here")
    assert "No team was found" in page
    assert flagged == [NAMES[2:]]
    assert declare(dissolve="all")[1] == [NAMES[:2], NAMES[2:]]


@pytest.mark.usefixtures("declare")
def test_sections_are_shown_and_can_be_filtered(client, assignment):
    entries = texts(visit(client, "report", assignment, section="Period 2"), "#entries .entry")
    assert [entry.partition(" They")[0] for entry in entries] == ["Cy Castro and Di Duarte Period 1 Period 2"]
    rows = texts(visit(client, "students", assignment, section="Period 1", sort="name"), "tbody th")
    assert rows == [f"{name} Period 1" for name in NAMES[:3]]


def test_the_command_line_takes_a_list_of_partners(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(files() | {"Lab/teams.csv": "Name,Team\nAnn Abara,1\nBo Brandt,1\n"})
    main(["compare", "Lab", "--partners", "Lab/teams.csv", "--no-paraphrase", "--format", "json", "-o", "out.json"])
    report = json.loads((tmp_path / "out.json").read_text())
    assert [(pair["a"], pair["apart"]) for pair in report["pairs"][:2]] == [(NAMES[2], ""), (NAMES[0], "partners")]
    assert report["submissions"][0]["section"] == "Period 1"
