"""Downloads are known by their shape, in any language, and each student by whatever id they carry."""

import struct
import zipfile
import zlib

import pytest

from plagcheck.checks.identity import Who
from plagcheck.intake.spellings import holds, is_nameless
from tests.support import documents
from tests.support.downloads import DOWNLOADS, JOSE, MIRA, csv_of, handed_in, zip_of

PEOPLE = ["Anna Berg", "Mira Okafor", "Wei Chen"]


def counted(intake):
    return [(s.name, s.files[0].text or s.files[0].path.read_text()) for s in intake.submissions if not s.superseded]


@pytest.mark.parametrize(
    ("label", "name"),
    [
        *((label, "Mira Okafor") for label in ("OKAFOR, Míra", "okaformira", "Okafor_Mira_4_2", "mira.okafor v2")),
        *((label, "Mira Okafor") for label in ("Mira Okafor korrigiert", "Climate Change - Mira Okafor")),
        ("Mira Okafor 20481234", "20481234_essay"),
        ("núñezlópezanamaría", "Ana Maria Nunez Lopez"),
        ("obriensiobhan", "Siobhán O’Brien"),
        ("Mueller_Juergen", "Jürgen Müller"),
        ("pagelarry", "Larry Page"),
        ("王伟", "伟 王"),
        ("Lukasz Zolc (1)", "Łukasz Żółć"),
    ],
)
def test_spellings_of_one_name_fit(label, name):
    assert Who((label,)).fits(Who((name,))) and Who((name,)).fits(Who((label,)))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Student 1", "Student 2"),
        ("Pupil 1", "Pupil 2"),
        ("essay", "essay (1)"),
        ("g0pA_taska", "g1pA_taska"),
        ("Wei Chen 20481234", "Wei Chen 20489999"),
        ("Climate Change - Ann Lee", "Climate Change - Bo Diaz"),
        ("Anne Marie Roy", "Marie Roy"),
    ],
)
def test_other_names_do_not(one, other):
    assert not Who((one,)).fits(Who((other,)))


def test_what_says_nothing_of_whose_it_is():
    labels = ["essay", "Final draft (2)", "Student 7", "12", "Ann", "20481234"]
    assert list(filter(is_nameless, labels)) == labels[:2]
    assert holds("José Núñez", "nunez, JOSE") and not holds("José Núñez", "josef") and not holds("José", "%")


@pytest.mark.parametrize("header", ["sis_id", "ID number", "Username", "Matrikelnummer", "Opiskelijanumero"])
@pytest.mark.parametrize("step", [1, -1])
def test_quiz_attempts_are_known_by_any_id(upload, header, step):
    rows = [
        ["Wei Chen", "s1001", "2026-03-14 21:00", JOSE],
        ["Wei Chen", "s1002", "2026-03-14 21:30", JOSE],
        ["Wei Chen", "s1001", "2026-03-15 09:00", MIRA],
    ]
    intake = upload({"quiz.csv": csv_of([["Name", header, "Palautettu", "Why?"], *rows[::step]])})
    assert counted(intake) == [("Wei Chen", MIRA), ("Wei Chen", JOSE)]


def test_one_number_given_by_everybody_makes_no_one_student(upload):
    intake = upload({"a.csv": csv_of([["Name", "Student ID", "Why?"], *([name, "0", MIRA] for name in PEOPLE)])})
    assert counted(intake) == [(name, MIRA) for name in PEOPLE]


def test_canvas_quiz_uploads(upload):
    files = ["okafor_mira48213_question_551_9917402_a.txt", "okafor_mira48213_question_552_9917502_b.txt"]
    intake = upload([*files, "chen_wei48214_question_551_9917403_a.txt"])
    assert handed_in(intake) == [("chen_wei", ["a.txt"]), ("okafor_mira", ["a.txt", "b.txt"])]
    assert intake.submissions[1].people[0].ids == ["canvas:48213"]


@pytest.mark.parametrize("group", ["project{}", "project_{}", "lab{}"])
def test_canvas_groups_with_plain_names(upload, group):
    intake = upload([f"{group.format(n)}_4821{n}_99174{n}{part}_{part}.txt" for n in (1, 2) for part in (1, 2)])
    assert handed_in(intake) == [(group.format(n), ["1.txt", "2.txt"]) for n in (1, 2)]


@pytest.mark.parametrize("word", ["尝试", "försök", "محاولة", "Попытка", "lần thử"])
def test_blackboard_in_any_language(upload, word):
    start = f"Essay 1_mo_{word}_2026-03-"
    files = {
        f"{start}{day}-08-00-00.txt": "名称: Mira Okafor (mo)\n\n字段:\n无\n\n注释:\n无\n\n文件:\n" for day in (10, 11)
    }
    intake = upload(files | {f"{start}10-08-00-00_a.txt": "a", f"{start}11-08-00-00_b.txt": "b"})
    assert counted(intake) == [("Mira Okafor", "b")]


def test_dated_files_are_not_taken_for_blackboards_receipts(upload):
    intake = upload([f"{name.replace(' ', '_')}_essay_2026-03-14-21-05-33.txt" for name in PEOPLE])
    assert (intake.layouts, len(intake.submissions)) == (("a file for each student",), 3)


@pytest.mark.parametrize(
    ("submitted", "working", "version"),
    [
        ("Übermittelte Dateien", "Arbeitsdateien", "Version {}"),
        ("已提交", "工作文件", "版本 {}"),
        ("A", "B", "Útgáfa {}"),
    ],
)
def test_teams_in_any_language(upload, submitted, working, version):
    files = {f"Work/{submitted}/{p}/Essay 1/{version.format(n)}/a.txt": str(n) for p in PEOPLE for n in (1, 2)}
    intake = upload(files | {f"Work/{working}/{p}/Essay 1/a.txt": "draft" for p in [*PEOPLE, "Zoe Adler"]})
    assert (counted(intake), len(intake.left_out)) == ([(name, "2") for name in PEOPLE], 4)


def test_numbered_parts_are_no_versions(upload):
    intake = upload([f"All/{name}/Essay/Part {n}/a.txt" for name in PEOPLE for n in (1, 2)])
    assert [(s.name, len(s.files)) for s in intake.submissions] == [(name, 2) for name in PEOPLE]


@pytest.mark.parametrize("group", ["Group A", "Gruppe 1", "第1组"])
def test_the_only_group_of_a_moodle_download(upload, group):
    intake = upload({f"{group}-{name}_{n}_assignsubmission_file_/a.txt": "a" for n, name in enumerate(PEOPLE[:2])})
    assert handed_in(intake) == [(group, ["a.txt"])]


def test_drive_puts_the_uploader_last(upload):
    intake = upload(["essay - Wei Chen.txt", "essay - Wei Chen(1).txt", "Climate Change - Anna Berg.txt"])
    assert [s.name for s in intake.submissions] == ["Anna Berg", "Wei Chen", "Wei Chen"]


def legacy_zip(names, encoding, unicode_path=False):
    """zipfile writes only ASCII and UTF-8, so stand-ins of the same length are swapped afterwards."""
    written = {chr(65 + n) * len(name.encode(encoding)): name for n, name in enumerate(names)}
    members = []
    for stand_in, name in written.items():
        members.append((zipfile.ZipInfo(stand_in), "x"))
        field = struct.pack("<BI", 1, zlib.crc32(name.encode(encoding))) + name.encode()
        members[-1][0].extra = struct.pack("<HH", 0x7075, len(field)) + field if unicode_path else b""
    content = zip_of(members)
    for stand_in, name in written.items():
        content = content.replace(stand_in.encode(), name.encode(encoding))
    return content


@pytest.mark.parametrize(
    ("encoding", "names", "unicode_path"),
    [
        ("cp932", ["十川 花子", "山田 能子", "佐藤 次郎"], False),
        ("big5", ["許功蓋", "陳大文", "林美玲"], False),
        ("gbk", ["王伟", "李娜", "张敏"], False),
        ("cp866", ["Иван Петров", "Анна Смирнова"], False),
        ("cp850", ["Jürgen Müller", "François Léger"], False),
        ("koi8-u", ["Їжак Ґудзь"], True),
    ],
)
def test_zip_names_in_a_legacy_code_page(upload, encoding, names, unicode_path):
    intake = upload({"a.zip": legacy_zip([f"{name}.txt" for name in names], encoding, unicode_path)})
    assert [s.name for s in intake.submissions] == sorted(names)


@pytest.mark.parametrize("compression", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("inner", [documents.docx(MIRA), zip_of({"a.txt": MIRA})], ids=["docx", "zip"])
def test_a_download_that_was_cut_short_is_damaged_and_no_student(upload, compression, inner):
    whole = zip_of({f"{name}.docx": inner for name in PEOPLE}, compression)
    intake = upload({"broken.zip": whole[: len(whole) * 3 // 4]})
    assert not intake.submissions and "damaged" in intake.left_out[0].refusal


@pytest.mark.parametrize("layout", ["Moodle", "Canvas", "Blackboard", "Teams"])
@pytest.mark.parametrize("sheet", ["Task sheet.txt", "Aufgabenstellung.txt", "Writing Prompt.txt", "Mark_Scheme.txt"])
def test_a_handout_in_a_download_is_no_student(upload, layout, sheet):
    intake = upload({"a.zip": zip_of(DOWNLOADS[layout] | {sheet: "Discuss.", "Lena Late.txt": "Sorry."})})
    assert (len(intake.submissions), [file.name for file in intake.handouts]) == (3, [sheet])


@pytest.mark.parametrize("title", ["Climate Change", "Romeo and Juliet", "climate_change_questions", "Émile Zola"])
def test_a_handout_that_is_titled_like_a_name_is_told_from_a_late_student_by_what_the_class_wrote(upload, title):
    text = "Young people will ask what Emile Zola, or Romeo and Juliet, knew of climate change."
    late = ["Will Young", "Ivy Roy question 2", "s20260417", "48213077", "Mark Guidetti"]
    files = {f"{name}_{n}_assignsubmission_file/essay.txt": f"{text} {n}" for n, name in enumerate(PEOPLE)}
    files |= {f"{name}.txt": f"{text} {name}" for name in late} | {f"{title}.txt": "Discuss."}
    intake = upload({"a.zip": zip_of(files)})
    assert [file.name for file in intake.handouts] == [f"{title}.txt"]
    assert {work.name for work in intake.submissions} == {*PEOPLE, *late}


@pytest.mark.parametrize("files", [["Driverless cars.txt"], ["Driverless Cars.txt"], ["My sources.txt", "On cars.txt"]])
def test_a_late_folder_is_its_students_whatever_the_files_are_called(upload, files):
    intake = upload([f"Lena Late/{file}" for file in files], known={("moodle:1", "")})
    assert handed_in(intake) == [("Lena Late", files)]
