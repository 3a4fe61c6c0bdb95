"""The command line and the site give one class the same report."""

import json
from pathlib import Path

import pytest

from tests.support import command, documents
from tests.support.checks import run_jobs
from tests.support.essays import class_texts, essay
from tests.support.model import needs_model
from tests.support.uploading import moodle, send, table, teams, zipped
from webapp.courses import sample
from webapp.courses.models import Kind
from webapp.scans.exports.files import export_scan

BROKEN_PDF = documents.pdf(essay("broken"))[:300]


@pytest.fixture
def report(assignment, tmp_path, monkeypatch, capsysbinary):
    """The JSON, once both have given the same."""
    monkeypatch.chdir(tmp_path)

    def report(work, templates=None, sources=None, paraphrase=False):
        assignment.paraphrase = paraphrase
        assignment.save()
        arguments = ["compare", "--format", "json", *["--no-paraphrase"] * (not paraphrase)]
        for kind, files in ((Kind.WORK, work), (Kind.TEMPLATE, templates), (Kind.SOURCE, sources)):
            if files:
                in_folder = {f"{kind}/{name}": content for name, content in files.items()}
                command.write(in_folder)
                send(assignment, in_folder, kind)
                arguments += [Path(kind)] if kind == Kind.WORK else [f"--{kind}", Path(kind)]
        run_jobs()
        of_site = json.loads(export_scan(assignment.scans.current().get(), "json").content)
        assert of_site == command.run(capsysbinary, *arguments).json
        return of_site

    return report


def flagged(report):
    return sorted((pair["a"], pair["b"]) for pair in report["pairs"] if pair["flagged"])


def statuses(report):
    return {each["name"]: each["status"] for each in report["submissions"] if each["status"] != "compared"}


def test_essays_with_broken_files_a_template_and_sources(report):
    task = essay("task", 120)
    files = {f"{name}.txt": f"{task}\n\n{text}" for name, text in class_texts(12).items()}
    files |= {"Mira Okafor.txt": essay("own"), "Wei Chen.txt": essay("leak"), "ada lund.txt": essay("leak")}
    files |= {"Priya Nair.pdf": BROKEN_PDF, "Bo Diaz.txt": "Yes, I agree.", "Lu Park.docx": documents.locked_docx()}
    sources = {"Okafor, Mira.txt": essay("own"), "Leak.txt": essay("leak"), "Book.pdf": BROKEN_PDF}

    found = report(files, {"task.txt": task}, sources)

    assert statuses(found) == {"Priya Nair": "damaged", "Bo Diaz": "too short", "Lu Park": "password"}
    assert not any("Mira Okafor" in pair for pair in flagged(found))
    assert found["groups"] == [["Student 3", "Student 4", "Student 5"]]
    assert found["notices"][0].startswith("Left out: Book. The file is damaged")
    assert any(pair["rare_terms"] for pair in found["pairs"] if not pair["flagged"])


def test_an_answer_table(report):
    rows = [[f"Pupil {name}", essay((name, 1), 60), essay((name, 2), 60)] for name in "ABCDEFGHIJK"]
    rows[1][1], rows[3][2] = rows[0][1], rows[2][1]  # the second is an answer to another question
    files = {"form.csv": table(["Name", "Why?", "How?"], *rows, ["Pupil L", "", ""]), "roll.csv": "Name\nPupil A\n"}

    found = report(files)

    assert (flagged(found), statuses(found)) == ([("Pupil A", "Pupil B")], {"Pupil L": "no text"})


def test_several_files_and_namesakes(report):
    files = {moodle("Sam Lee", number): essay("same") for number in (1, 2)}
    files |= {moodle("Ann Roy", 3): essay(3), moodle("Ann Roy", 3, "notes.pdf"): BROKEN_PDF}

    found = report({"moodle.zip": zipped(files)})

    assert flagged(found) == [("Sam Lee", "Sam Lee (2)")]
    assert found["submissions"][0]["notices"][0].startswith("notes.pdf was not compared.")


def test_attempts_and_late_work(report):
    files = {teams("Ann Roy", 1): essay(2), teams("Ann Roy", 2): essay(1), teams("Bo Diaz"): essay(2)}

    found = report({"teams.zip": zipped(files), "canvas.zip": zipped({"wucy_LATE_482_9917403_essay.txt": essay(3)})})

    assert [each["notices"] for each in found["submissions"]] == [
        [
            "It has 1 earlier attempt: superseded, and not compared.",
            "This shares almost nothing with the student's earlier attempt: 0% of the wording.",
        ],
        [],
        ["It was handed in late."],
    ]


@needs_model
def test_a_reworded_copy(report):
    files = {f"{name}.txt": text for name, text in sample.essays().items()}

    found = report(files, {"handout.txt": sample.handout()}, paraphrase=True)

    assert tuple(sorted(sample.PLANTED["reworded"])) in flagged(found)
