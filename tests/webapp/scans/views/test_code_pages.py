"""A programming class on the site: its report, pages, exports and API."""

import csv
import json
import re

import pytest
from django.urls import reverse

from plagcheck.reports.data import to_csv, to_json
from plagcheck.reports.pdf.case_file import case_file_pdf
from plagcheck.reports.pdf.matches import matches_pdf
from tests.support import checks
from tests.support.essays import essay
from tests.support.pages import by_name, texts, visit, words
from tests.support.reports import pdf_text
from tests.support.uploading import hand_in
from webapp.courses import materials, sample
from webapp.courses.models import Assignment, Document, Kind
from webapp.scans.exports import stored
from webapp.scans.models import Pair, Scan

PROGRAMS = sample.programs()


@pytest.fixture
def lab(client, assignment):
    files = {f"{name}/src/sudoku.py": "\n\n" + code for name, code in PROGRAMS.items()}
    files |= {f"{name}/report.txt": essay(name) for name in PROGRAMS}
    files["Ines Duarte/src/ines_duarte.py"] = "print('<b>Ines Duarte</b>')\n"
    hand_in(assignment, files)
    checks.run_jobs()
    return by_name(assignment)


def flagged(assignment):
    pairs = Pair.objects.filter(scan__assignment=assignment, flagged=True)
    return {frozenset((pair.a.name, pair.b.name)) for pair in pairs}


def test_the_sample_shows_its_planted_copies_and_nobody_else(client, teacher):
    client.force_login(teacher)
    client.post(reverse("courses:sample"), {"of": "programs"})
    checks.run_jobs()
    assignment = Assignment.objects.get(name=sample.LAB)
    assert flagged(assignment) == set(map(frozenset, sample.PLANTED_PROGRAMS.values()))
    assert "Not compared" in words(visit(client, "submission", by_name(assignment)[sample.NOT_STARTED]))


def test_the_pair_page_has_files_lines_colours_blocks_and_renamings(client, lab):
    page = visit(client, "pair", lab["Ines Duarte"], lab["Oskar Brandt"])
    assert texts(page, ".pane-a .files bdi") == ["src/ines_duarte.py", "src/sudoku.py"]
    shown = {int(line.attributes["data-line"]): line for line in page.css("#text-b .listing [data-line]")}
    for label in page.css(".why, .number"):
        label.decompose()
    assert [line.text() for line in shown.values()] == PROGRAMS["Oskar Brandt"].splitlines()
    assert min(shown) == 3
    assert {"def", "continue"} <= set(texts(page, "#text-b .keyword"))
    assert "counts[r][n]" in "".join(node.text() for node in page.css("#text-b mark.code:not(.differs)"))
    assert "checked" in words(page, "#text-b mark.differs")
    assert re.search(r"tallies ?is ?counts ?, \d+ times", words(page))
    assert not page.css("#text-a b")
    assert essay("Ines Duarte")[:30] in words(page, "#text-a")


def test_block_by_block_and_a_submissions_own_page_show_listings_too(client, lab):
    page = visit(client, "pair", lab["Farid Rahimi"], lab["Maya Goldberg"], view="passages")
    assert len(page.css(".passages .listing")) == 2 * len(page.css(".passages > li")) > 0
    assert re.search(r"tokens match; nobody else has it \(lines \d+ to \d+ of the first", words(page))
    assert visit(client, "submission", lab["Maya Goldberg"]).css(".listing mark.code")


def test_any_two_programs_open(client, lab):
    for other in "Lena Novak", sample.NOT_STARTED:
        assert visit(client, "pair", lab["Kofi Mensah"], lab[other]).css(".listing")


def test_hidden_names_are_in_neither_code_nor_file_names(client, lab):
    session = client.session
    session["hide_names"] = True
    session.save()
    assert "duarte" not in visit(client, "pair", lab["Ines Duarte"], lab["Oskar Brandt"]).html.lower()


def test_the_case_file_has_the_code_and_a_students_copy_only_what_matches(assignment, lab):
    ines, oskar = lab["Ines Duarte"], lab["Oskar Brandt"]
    check = stored.one_pair(Scan.objects.get(assignment=assignment), ines, oskar)
    whole = pdf_text(case_file_pdf(check, check.findings[0]))
    hers = pdf_text(case_file_pdf(check, check.findings[0], copy_for=str(ines.pk)))
    assert re.search(r"tallies is counts, \d+ times", whole)
    assert "checked += 1" in whole
    assert "counts[r][n] += 1" in hers
    assert "checked +=" not in hers
    assert "Oskar" not in hers


def test_one_students_matches_print_their_program_with_its_line_numbers(assignment, lab):
    ines = lab["Ines Duarte"]
    check = stored.one_pair(Scan.objects.get(assignment=assignment), ines, lab["Oskar Brandt"])
    whole = pdf_text(matches_pdf(check, str(ines.pk))).partition("The whole text")[2].partition("The evidence")[0]
    assert re.search(r"\w\.py 1 .* 40 print\(problem\)", whole)


def test_code_that_was_stored_as_prose_is_code_at_its_next_check(assignment):
    cell = {"cell_type": "code", "source": PROGRAMS["Oskar Brandt"]}
    files = {f"{name}.py": code for name, code in PROGRAMS.items() if name != "Oskar Brandt"}
    hand_in(assignment, files | {"Oskar Brandt.ipynb": json.dumps({"cells": [cell], "nbformat": 4})})
    checks.run_jobs()
    Document.objects.update(sections=[])
    checks.check(assignment)
    assert flagged(assignment) == set(map(frozenset, sample.PLANTED_PROGRAMS.values()))


def test_a_block_can_be_set_aside_and_pasted_code_is_a_source(client, assignment, teacher, lab):
    materials.add_text(assignment, teacher, Kind.SOURCE, "A forum", PROGRAMS["Tariq Hassan"])
    form = visit(client, "pair", lab["Ines Duarte"], lab["Oskar Brandt"], view="passages").css(".passages form")[-1]
    client.post(
        form.attributes["action"], {each.attributes["name"]: each.attributes["value"] for each in form.css("input")}
    )
    checks.run_jobs()
    assert flagged(assignment) == {
        frozenset(("Tariq Hassan", "A forum")),
        frozenset(sample.PLANTED_PROGRAMS["restructured"]),
    }


def test_exports_have_the_blocks_and_renamings(assignment, lab):
    check = stored.one_pair(Scan.objects.get(assignment=assignment), lab["Ines Duarte"], lab["Oskar Brandt"])
    [pair], [row] = json.loads(to_json(check))["pairs"], csv.DictReader(to_csv(check).splitlines())
    assert ("tallies", "counts") in [(each["in_a"], each["in_b"]) for each in pair["renamings"]]
    assert int(row["code_passages"]) == len(pair["passages"]) > 0
