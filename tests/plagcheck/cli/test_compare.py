import json
from pathlib import Path

import pytest

from plagcheck.cli.entries import entries
from plagcheck.intake.collect import collect
from tests.support import documents
from tests.support.command import write
from tests.support.downloads import csv_of, zip_of
from tests.support.essays import PLANTED, class_texts, essay
from tests.support.reports import pdf_text


@pytest.fixture
def compare(plagcheck):
    write({f"class/{name}.txt": text for name, text in class_texts().items()})
    return lambda *arguments: plagcheck("compare", "--no-paraphrase", *arguments)


@pytest.fixture
def flagged(compare):
    def flagged(*arguments):
        pairs = compare(*arguments, "--format", "json").json["pairs"]
        return sorted(sorted((pair["a"], pair["b"])) for pair in pairs if pair["flagged"])

    return flagged


def test_json_has_the_documented_shape(compare):
    write({"class/Locked.docx": documents.locked_docx(), "class/Brief.txt": "Yes, I agree."})
    report = compare("class", "--format", "json").json
    assert list(report) == ["submissions", "pairs", "groups", "alike"]
    assert list(report["submissions"][0]) == ["name", "files", "words", "from_readings", "status", "reason", "notices"]
    assert [(s["name"], s["files"], s["status"], bool(s["reason"])) for s in report["submissions"][:3]] == [
        ("Brief", ["Brief.txt"], "too short", True),
        ("Locked", ["Locked.docx"], "password", True),
        ("Student 1", ["Student 1.txt"], "compared", False),
    ]
    assert (
        " ".join(report["pairs"][0])
        == "a b flagged apart score reasons cosine share_of_a share_of_b rare_terms passages"
    )
    assert report["groups"] == [["Student 3", "Student 4", "Student 5"]]


def test_the_table_shows_pairs_groups_file_evidence_and_what_was_not_compared(compare):
    twin = documents.docx(essay("twin"))
    write({"class/Locked.docx": documents.locked_docx(), "class/Ann.docx": twin, "class/Bo.docx": twin})
    result = compare("class")
    assert result.status == 0
    for part in ("10 submissions compared, 1 not compared. 5 pairs", "Student 3, Student 4", "password", "byte for"):
        assert part in result.text


def test_a_template_is_set_aside_unless_it_is_to_count(flagged):
    write({"class/task.txt": essay((0, (1, 2)), 125)})
    assert flagged("class", "--template", "class/task.txt") == PLANTED[1:]
    assert flagged("class", "--template", "class/task.txt", "--count", "templates") == PLANTED


def test_thresholds_can_be_set(flagged):
    assert flagged("class", "--score-threshold", 1) == []


def asked_about(compare, *arguments):
    report = compare(*arguments, "--format", "json").json
    return [[pair["a"], pair["b"]] for pair in report["pairs"] if pair["apart"] == "possibly one student"]


def test_sources_are_compared_with_the_class_but_not_with_their_own_author(compare, flagged):
    texts = {"Mira Okafor": essay("own"), "Wei Chen": essay("his"), "essay": essay("leak")}
    write({f"{folder}/{name}.txt": text for folder in ("now", "then") for name, text in texts.items()})
    write({"then/twin.txt": essay("own") + " again"})
    assert flagged("now", "--source", "then") == [["Mira Okafor", "twin"]]
    assert asked_about(compare, "now", "--source", "then") == [["essay", "essay (2)"]]


def test_one_file_name_that_recurs_among_the_sources_may_be_a_title(compare):
    for folder in ("now", "then"):
        write({f"{folder}/Climate Change.txt": essay("leak"), f"{folder}/{folder}.txt": essay(folder)})
    assert asked_about(compare, "now", "--source", "then") == [["Climate Change", "Climate Change (2)"]]


def test_a_link_to_a_folder_is_listed(tmp_path):
    (tmp_path / "Zoe Adler").symlink_to(tmp_path.parent)
    (zoe,) = collect(entries([tmp_path]), tmp_path).submissions
    assert (zoe.name, zoe.files[0].refusal[:14]) == ("Zoe Adler", "This is a link")


def test_namesakes_are_told_apart_and_a_file_given_twice_is_one(flagged):
    write({f"{folder}/essay.txt": essay("same") for folder in "ab"})
    assert flagged("a/essay.txt", "b/essay.txt", "a/../a/essay.txt") == [["essay", "essay (2)"]]


def test_earlier_attempts_are_listed_and_can_be_included(compare, flagged):
    work = {"Mira/Essay/Version 1": "copied", "Mira/Essay/Version 2": "own", "Wei/Essay": "copied", "Wei/Poem": "poem"}
    write({"teams.zip": zip_of({f"Submitted files/{path}/a.txt": essay(seed) for path, seed in work.items()})})
    asked = compare("teams.zip")
    assert asked.status == 1 and "--assignment" in asked.errors and "Poem" in asked.errors
    assert "1 earlier attempt: superseded" in compare("teams.zip", "--assignment", "Essay").text
    assert flagged("teams.zip", "--assignment", "Essay") == []
    assert flagged("teams.zip", "--assignment", "Essay", "--all-attempts") == [["Mira", "Wei"]]


def test_a_tables_columns_can_be_named(compare, flagged):
    rows = [["Who", "Essay", "Notes"], *([name, text, essay("same")] for name, text in class_texts().items())]
    write({"form.csv": csv_of(rows)})
    assert flagged("form.csv", "--name-column", "who", "--answer-column", 2) == PLANTED
    assert "3  Notes" in compare("form.csv", "--answer-column", "Poem").errors


@pytest.mark.parametrize("form", ["txt", "json", "csv", "pdf"])
def test_each_format_can_be_written_with_names_hidden(compare, form):
    write({"class/Mira Okafor.txt": "Mira Okafor\n\n" + class_texts()["Student 8"], "class/Priya.pdf": b""})
    result = compare("class", "--hide-names", "--output", f"report.{form}")
    content = Path(f"report.{form}").read_bytes()
    text = pdf_text(content) if form == "pdf" else content.decode()
    assert (result.status, result.content) == (0, b"")
    assert "Student" in text
    assert not [name for name in ("mira", "okafor", "priya") if name in (text + result.errors).lower()]


def test_a_case_file_of_any_two_and_a_students_copy(compare):
    whole = pdf_text(compare("class", "--case-file", "Student 1", "Student 8").content)
    assert "was not flagged" in whole
    files = ["class/Student 1.txt", "class/Student 2.txt"]
    copy = pdf_text(compare(*files, "--case-file", "Student 1", "Student 2", "--copy-for", "Student 2").content)
    assert "Another student" in copy and "Student 1" not in copy


@pytest.mark.parametrize("size", [0, 1, 2])
@pytest.mark.parametrize("form", ["table", "json", "csv", "pdf"])
def test_the_smallest_classes_get_a_report(compare, size, form):
    write({"few/.DS_Store": ""} | {f"few/{number}.txt": essay(number) for number in range(size)})
    result = compare("few", "--format", form)
    assert result.status == 0 and result.content


def test_a_download_that_holds_no_work_fails_with_the_cause(compare):
    write({"roster.csv": "Name,Email\nMira Okafor,mira@example.edu\n"})
    result = compare("roster.csv")
    assert result.status == 1 and "no column of written answers" in result.errors


def test_a_submission_past_the_word_limit_is_refused_alone(compare, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MAX_WORDS", "400")
    write({f"class/Wei/{part}.txt": essay(part) for part in "ab"})
    statuses = [each["status"] for each in compare("class", "--format", "json").json["submissions"]]
    assert statuses == ["compared"] * 8 + ["too large"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "no such file"),
        (["--score-threshold", "2"], "at most 1"),
        (["--output", "nowhere/report.csv"], "a folder that exists"),
        (["class/Student 1.txt", "--output", "class/Student 1.txt"], "overwrite"),
        (["--template", "empty.txt"], "could not be read"),
        (["--case-file", "Student 1", "Nobody"], "Student 8"),
        (["--copy-for", "Student 1"], "--case-file"),
        (["--answer-column", "2"], "no answer table"),
    ],
)
def test_a_mistake_gets_a_message(compare, arguments, message):
    write({"empty.txt": ""})
    result = compare("class", *arguments)
    assert result.status == 1 and message in result.errors


@pytest.mark.parametrize("role", [[], ["--source"], ["--template"]])
@pytest.mark.parametrize("name", ["Ann Lee.txt", "report.pdf"])
def test_a_file_in_a_folder_that_is_compared_is_never_overwritten(compare, role, name):
    content = documents.pdf(essay(77)) if name.endswith("pdf") else essay(77).encode()
    write({f"more/{name}": content})
    result = compare("class", *role, "more", "--output", f"more/../more/{name}")
    assert result.status == 1 and "overwrite" in result.errors
    assert Path("more", name).read_bytes() == content


def test_a_csv_report_of_the_first_release_is_replaced_too(compare):
    header = (
        "a,b,flagged,score,cosine,share_of_a,share_of_b,wording_passages,paraphrase_passages,"
        "group,reasons,rare_terms,file_evidence,decision"
    )
    write({"class/report.csv": f"\ufeff{header}\r\n".encode()})
    assert compare("class", "--output", "class/report.csv").status == 0
    assert "decision,apart" in Path("class/report.csv").read_text(encoding="utf-8")


def test_the_list_of_partners_is_never_overwritten(compare):
    write({"partners.csv": "Student 1,Student 2\n"})
    result = compare("class", "--partners", "partners.csv", "--output", "partners.csv")
    assert result.status == 1 and "overwrite" in result.errors
    assert Path("partners.csv").read_text() == "Student 1,Student 2\n"


@pytest.mark.parametrize("form", ["txt", "csv", "json", "pdf"])
def test_a_rerun_replaces_its_own_report_and_does_not_compare_it(compare, form):
    report = Path(f"class/report.{form}")
    assert compare("class", "--output", report).status == 0
    assert compare("class", "--format", "json", "--output", report).status == 0
    assert {each["name"] for each in json.loads(report.read_text())["submissions"]} == set(class_texts())


@pytest.mark.parametrize(
    ("docx", "pdf", "seed", "submissions"),
    [
        ("Ann Lee", "Ann Lee", 77, 1),
        ("ann_lee_essay", "Ann_Lee_Essay", 77, 1),
        ("Ann Lee", "Ann Lee", 78, 2),
        ("essay", "essay", 77, 2),
        ("Period 1/Ann Lee", "Period 2/Ann Lee", 77, 2),
    ],
)
def test_only_one_persons_text_in_two_formats_counts_once(compare, docx, pdf, seed, submissions):
    write({f"two/{docx}.docx": documents.docx(essay(77)), f"two/{pdf}.pdf": documents.pdf(essay(seed))})
    report = compare("two", "--format", "json").json
    assert len(report["submissions"]) == submissions
    assert ("in another format" in str(report.get("notices"))) == (submissions == 1)
