"""Programming projects, as they are really handed in."""

import pytest

from plagcheck.messages import code_of
from tests.support.downloads import upload, zip_of

PROJECT = [
    "README.md",
    "pom.xml",
    "src/main/java/app/Main.java",
    "src/test/java/app/MainTest.java",
    "docs/Design Notes.md",
]
PACKAGES = ["main.py", *(f"{name}/{name}.py" for name in ("models", "views", "parser", "solver", "storage"))]


def files(folders, names):
    return {f"{folder}/{name}": f"{folder} {name}".encode() for folder in folders for name in names}


def compared(intake):
    return {each.name: sorted(file.name for file in each.files if not file.refusal) for each in intake.submissions}


@pytest.mark.parametrize("project", [PROJECT, PACKAGES, ["Board.java", "Main.java"]], ids=["maven", "packages", "flat"])
@pytest.mark.parametrize("students", [["Mira Okafor"], ["mokafor", "wchen"], ["a1", "bin", "c3", "d4", "e5"]])
def test_each_project_folder_is_one_submission(tmp_path, project, students):
    expected = dict.fromkeys(students, sorted(set(project) - {"pom.xml"}))
    assert compared(upload(tmp_path, {"class.zip": zip_of(files(students, project))})) == expected


def test_a_zip_for_each_student(tmp_path):
    zips = {
        f"{name}.zip": zip_of(files(["lab4"], PROJECT) | {"report.txt": name.encode()}) for name in ("Ann Lee", "Bo Yu")
    }
    assert {name: len(own) for name, own in compared(upload(tmp_path, zips)).items()} == {"Ann Lee": 5, "Bo Yu": 5}


def test_github_classrooms_repositories_are_called_after_their_students(tmp_path):
    students = ["mokafor", "wei-chen", "team-rocket"]
    repositories = files(
        [f"lab-4-submissions/lab-4-{name}" for name in students], [*PROJECT, ".git/HEAD", ".github/ci.yml"]
    )
    assert set(compared(upload(tmp_path, repositories))) == set(students)


def test_what_tools_made_is_listed_as_left_out_a_folder_at_a_time(tmp_path):
    made = ["build/a/A.java", "build/B.class", "vendor/json.hpp", "app.min.js", "data/cars.csv", "LICENSE"]
    intake = upload(
        tmp_path, files(["Ann Lee", "Bo Yu"], ["src/bin/main.rs", "report.txt", *made]) | {"Ann Lee/__init__.py": b""}
    )
    assert {file.name: code_of(file.refusal) for file in intake.submissions[0].files} == {
        "src/bin/main.rs": "",
        "report.txt": "",
        "build/": "code.built",
        "app.min.js": "code.built",
        "vendor/": "code.vendored",
        "data/cars.csv": "code.project_file",
        "LICENSE": "code.project_file",
    }


def test_nothing_is_left_out_of_work_that_has_no_code(tmp_path):
    intake = upload(tmp_path, files(["Ann Lee", "Bo Yu"], ["release/essay.txt", "notes.txt"]))
    assert compared(intake)["Ann Lee"] == ["notes.txt", "release/essay.txt"]


def test_a_file_for_each_student_is_no_project(tmp_path):
    intake = upload(tmp_path, files(["lab4"], ["ann.py", "bo.py", "cy.py", "main.py"]))
    assert set(compared(intake)) == {"ann", "bo", "cy", "main"}
