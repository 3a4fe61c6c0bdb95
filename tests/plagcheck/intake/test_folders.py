import pytest

from plagcheck.intake.results import Choices
from tests.support.downloads import handed_in, zip_of

PEOPLE = ["Anna Berg", "Mira Okafor", "Priya Nair", "Tom Ellis", "Wei Chen", "Zoe Adler", "Åsa Lind", "Ömer Kaya"]


def names(intake):
    return [submission.name for submission in intake.submissions]


@pytest.mark.parametrize(
    "pattern",
    [
        "{name}.docx",
        "Essay 1/{name}/essay.docx",
        "Essay 1/{name}/drafts/final/essay.docx",
        "Essay 1/Period {half}/{name}.docx",
        "Essay 1/Period {half}/{name}/essay.docx",
        "Room {half}/{name}.docx",
        "Tutor {quarter}/{name}.docx",
        "lab-{quarter}/{name}.py",
        "7{quarter}/{name}.docx",
        "Room {half}/Essay 1/{name}/essay.docx",
    ],
)
def test_students_are_found_under_any_wrappers_and_sections(upload, pattern):
    files = [
        pattern.format(name=name, half=number % 2, quarter="ABCD"[number % 4]) for number, name in enumerate(PEOPLE)
    ]
    assert names(upload(files)) == PEOPLE
    assert names(upload({"all.zip": zip_of(dict.fromkeys(files, "x")), "Aaron Late.docx": "x"})) == [
        "Aaron Late",
        *PEOPLE,
    ]


@pytest.mark.parametrize(
    "own_files",
    [
        ["part 1.txt", "part 2.txt", "part 3.txt", "appendix.txt", "references.txt"],
        ["parser.txt", "lexer.txt", "tokens.txt", "grammar.txt", "checker.txt"],
        [f"{{name}} {page}.jpg" for page in range(20)],
        [f"{{name}} - {topic}.docx" for topic in ("Rome", "Gaul", "Egypt", "Troy")],
    ],
)
def test_a_student_with_many_files_is_still_one_student(upload, own_files):
    intake = upload([f"x/{name}/{file.format(name=name)}" for name in PEOPLE[:2] for file in own_files])
    assert [(s.name, len(s.files)) for s in intake.submissions] == [(name, len(own_files)) for name in PEOPLE[:2]]


def test_two_large_folders_of_numbered_essays_are_not_two_students(upload):
    assert len(upload([f"{folder}/essay{n}.txt" for folder in "ab" for n in range(20)]).submissions) == 40


def test_namesakes_in_two_sections_stay_two_students_even_in_two_uploads(upload):
    first, second = (f"Period {n}/Wei Chen/essay.txt" for n in (1, 2))
    both = upload([first, second]).submissions
    assert len({s.owner for s in both}) == 2
    assert [upload([path]).submissions[0].owner for path in (first, second)] == [s.owner for s in both]


def test_files_with_one_name_stay_apart_and_link_to_nobody(upload):
    intake = upload({"all.zip": zip_of([("essay.txt", "a"), ("essay.txt", "a"), ("essay.txt", "b")])})
    assert len({s.key for s in intake.submissions}) == 3
    assert not any(s.people for s in intake.submissions)
    assert upload({"essay.txt": "c"}).submissions[0].owner not in {s.owner for s in intake.submissions}


def test_two_zips_with_one_name_are_two_students(upload):
    intake = upload([("essay.zip", zip_of({"essay.txt": text})) for text in "ab"])
    assert [len(s.files) for s in intake.submissions] == [1, 1]


def test_one_students_zip_among_loose_files(upload):
    intake = upload({"Mira.txt": "a", "Wei.zip": zip_of({"Wei/a.txt": "b", "Wei/b.txt": "c"})})
    assert handed_in(intake) == [("Mira", ["Mira.txt"]), ("Wei", ["Wei/a.txt", "Wei/b.txt"])]


def test_one_late_folder_is_its_students(upload):
    owners = {s.name: s.owner for s in upload([f"Essay 1/{name}/essay.txt" for name in PEOPLE]).submissions}
    for files, known in ((["part 1.txt", "part 2.txt"], ()), (["Rome.txt", "Gaul.txt"], owners.values())):
        (late,) = upload([f"Wei Chen/{file}" for file in files], known={(owner, "") for owner in known}).submissions
        assert late.owner == owners["Wei Chen"]


def test_the_teacher_can_say_what_a_student_is(upload):
    assert names(upload(["x/a.txt", "y/b.txt", "y/c.txt"], choices=Choices(grouping="files"))) == ["a", "b", "c"]
    crowded = [f"all/{folder}/{name}.txt" for folder, name in zip("xy" * 4, PEOPLE, strict=True)]
    assert names(upload(crowded, choices=Choices(grouping="folders"))) == ["x", "y"]


def test_a_title_with_a_full_stop_keeps_its_end(upload):
    assert names(upload(["J. Smith", "Lab 1.2", "Mira.DOCX"])) == ["J. Smith", "Lab 1.2", "Mira"]


@pytest.mark.parametrize(
    "files",
    [
        [*(f"{name}.docx" for name in PEOPLE[:6]), *(f"Extensions/{name} - Essay.docx" for name in PEOPLE[6:])],
        [*(f"{name}/essay.docx" for name in PEOPLE[:6]), *(f"Extensions/{name}/essay.docx" for name in PEOPLE[6:])],
        [f"{section}/{number + n}.txt" for section, number in (("morning", 4100), ("evening", 4200)) for n in range(3)],
        [f"{section}/student{n}.txt" for section in "AB" for n in range(3)],
        ["rubric.pdf", *(f"Macbeth/{name}/essay.docx" for name in ("ann", "bo", "cy"))],
        ["rubric.pdf", *(f"作文/{name}.docx" for name in ("王伟", "李娜", "张敏"))],
    ],
)
def test_a_small_folder_of_students_is_not_one_student(upload, files):
    assert len(upload({"all.zip": zip_of({name: name for name in files})}).submissions) == len(files)


@pytest.mark.parametrize(
    ("folder", "titles"),
    [("Wei Chen", ["witches", "banquo", "duncan", "ghost"]), ("wei", ["Lady Macbeth", "Works Cited"])],
)
def test_a_student_with_titled_files_among_plainer_folders_is_one_student(upload, folder, titles):
    intake = upload(["x/Anna Berg/essay.docx", *(f"x/{folder}/{title}.docx" for title in titles)])
    assert names(intake) == ["Anna Berg", folder]
