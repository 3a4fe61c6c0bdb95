import pytest

from plagcheck.intake.results import Choices, IntakeError, Person, SeveralAssignments
from tests.support.downloads import DOWNLOADS, JOSE, MIRA, handed_in, metadata, receipt, zip_of

PACKINGS = {
    "unzipped": lambda files: files,
    "zipped": lambda files: {"download.zip": zip_of(files)},
    "wrapped": lambda files: {"all.zip": zip_of({"History/Week 3/download (1).zip": zip_of(files)})},
    "zipped by a Mac": lambda files: {
        "a.zip": zip_of(files | {f"__MACOSX/._{n}": "x" for n in files} | {".DS_Store": ""})
    },
}


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("layout", DOWNLOADS)
def test_every_layout_is_recognised_however_it_is_packed(upload, layout, packing):
    intake = upload(PACKINGS[packing](DOWNLOADS[layout]))
    names = ("okaformira", "núñezjosé") if layout == "Canvas" else ("Mira Okafor", "José Núñez")
    assert intake.layouts == (layout,)
    assert {s.name: [f.path.read_text() if f.path else f.text for f in s.files] for s in intake.submissions} == {
        names[0]: [MIRA],
        names[1]: [JOSE],
    }
    assert not intake.left_out
    assert {s.key for s in intake.submissions} == {s.key for s in upload(DOWNLOADS[layout]).submissions}


@pytest.mark.parametrize("layout", list(DOWNLOADS)[:6])
def test_a_download_given_twice_adds_nobody_and_a_late_file_beside_it_does(upload, layout):
    download = zip_of(DOWNLOADS[layout])
    intake = upload({"a.zip": download, "a (1).zip": download, "Zoe Late.txt": "Sorry"})
    assert [len(s.files) for s in intake.submissions] == [1, 1, 1]


@pytest.mark.parametrize("inside", ["Moodle", "Blackboard", "Teams", "Gradescope"])
def test_what_a_student_calls_their_files_does_not_change_whose_they_are(upload, inside):
    intake = upload({"a.zip": zip_of(DOWNLOADS["Canvas"] | {"chenwei_483_9917404_a.zip": zip_of(DOWNLOADS[inside])})})
    assert [s.name for s in intake.submissions] == ["chenwei", "núñezjosé", "okaformira"]


def test_moodle_keeps_namesakes_apart_and_joins_a_students_files(upload):
    intake = upload(
        [
            "Wei Chen_1_assignsubmission_file_/notes/a_b.txt",
            "Wei Chen_1_assignsubmission_onlinetext/onlinetext.html",
            "Wei Chen_2_assignsubmission_file/essay.txt",
            "Default group_assignsubmission_file/essay.txt",
        ]
    )
    assert handed_in(intake) == [
        ("Default group", ["essay.txt"]),
        ("Wei Chen", ["notes/a_b.txt", "onlinetext.html"]),
        ("Wei Chen", ["essay.txt"]),
    ]


@pytest.mark.parametrize("word", ["Participant", "Teilnehmer", "参加者"])
def test_blind_marking_numbers_people_and_links_nobody(upload, word):
    intake = upload([f"{word}_{number}_assignsubmission_file/essay.txt" for number in (7, 8)])
    assert [(s.name, s.people) for s in intake.submissions] == [(f"{word} 7", ()), (f"{word} 8", ())]


def test_a_groups_file_repeated_for_each_member_is_one_submission(upload):
    members = {"Team-A-Mira Okafor_1": "a", "Team-A-Anne-Marie Roy_2": "a", "Team-B-Wei Chen_3": "b"}
    intake = upload({f"{who}_assignsubmission_file_/essay.txt": text for who, text in members.items()})
    assert [(s.name, {p.name for p in s.people}, len(s.files)) for s in intake.submissions] == [
        ("Team-A", {"Mira Okafor", "Anne-Marie Roy"}, 1),
        ("Team-B", {"Wei Chen"}, 1),
    ]


def test_hyphenated_names_with_one_file_are_not_taken_for_a_group(upload):
    names = ["Anne-Marie Roy_1", "Anne-Sophie Lee_2"]
    assert len(upload({f"{who}_assignsubmission_file/essay.txt": "same" for who in names}).submissions) == 2


def test_canvas_text_entries_links_lateness_and_anonymous_marking(upload):
    page = "<title>Essay: Tom</title><body><h1>Essay: Tom</h1><div><h1>My title</h1><p>My words</p></div>"
    files = {"ellistom_7_text.html": page, "chenwei_LATE_8_link.html": "x", "LATE_anon_k3Zp9_99174_1_2.txt": "x"}
    anonymous, wei, tom = upload(files).submissions
    assert tom.files[0].text == "My title\n\nMy words"
    assert (tom.late, tom.people) == (False, (Person("ellistom", user_id="canvas:7"),))
    assert wei.late and "link, not checked" in wei.files[0].refusal
    assert (anonymous.name, anonymous.late, anonymous.people) == ("anon_k3Zp9", True, ())
    assert anonymous.files[0].name == "1_2.txt"


def test_a_newer_canvas_download_supersedes_the_older(upload):
    intake = upload({f"{n}.zip": zip_of({f"chenwei_8_{n}_essay.txt": str(n)}) for n in (99999, 100000)})
    assert [(s.files[0].path.read_text(), s.superseded) for s in intake.submissions] == [
        ("99999", True),
        ("100000", False),
    ]


@pytest.mark.parametrize(
    "pattern",
    ["essay_2026_03_{name}.txt", "hw_2026_{n}_{name}.txt", "{name}_2026_03_14.txt", "IMG_2026_{n}_{name}.jpg"],
)
def test_numbered_file_names_are_not_taken_for_canvas(upload, pattern):
    intake = upload([pattern.format(name=name, n=n) for n, name in enumerate(["mira", "tom", "wei"])])
    assert (intake.layouts, len(intake.submissions)) == (("a file for each student",), 3)


def test_blackboard_counts_the_latest_attempt_that_holds_anything(upload):
    start = "Essay_1_w_chen_attempt_2026-03-"
    files = {f"{start}{day}-08-00-00.txt": receipt("Wei Chen", "w_chen") for day in (10, 11, 12)}
    intake = upload(files | {f"{start}10-08-00-00_draft.txt": "a", f"{start}11-08-00-00_final.txt": "b"})
    assert [(s.name, s.owner, s.files[0].name, s.superseded) for s in intake.submissions] == [
        ("Wei Chen", "blackboard:w_chen", "draft.txt", True),
        ("Wei Chen", "blackboard:w_chen", "final.txt", False),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("typed", ["First.\n\nComments:\n\nSecond.", "<p>First.</p><p>Comments:</p><p>Second.</p>"])
def test_a_typed_blackboard_answer_comes_without_the_receipt(upload, typed, encoding):
    content = receipt("José Núñez", "jn", typed).replace("\n", "\r\n").encode(encoding)
    (submission,) = upload({"Essay_jn_attempt_2026-03-14-21-05-33.txt": content}).submissions
    assert (submission.name, submission.files[0].text) == ("José Núñez", "First.\n\nComments:\n\nSecond.")


def test_a_blackboard_receipt_in_another_language(upload):
    content = f"Naam: Mira Okafor (mo)\n\nInzendingsveld:\n{MIRA}\n\nOpmerkingen:\nGeen.\n\nBestanden:\nGeen."
    (submission,) = upload({"Essay_mo_attempt_2026-03-14-21-05-33.txt": content}).submissions
    assert (submission.name, submission.files[0].text) == ("Mira Okafor", MIRA)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Mar 9, 2026 1130 AM", "Mar 14, 2026 905 AM"),
        ("Mar 14, 2026 1205 AM", "Mar 14, 2026 105 AM"),
        ("Mar 14, 2026 1205 PM", "Mar 14, 2026 105\u202fPM"),
        ("Dec 31, 2025 9_05 PM", "Jan 1, 2026 9_05 AM"),
        ("30 March, 2026 2105", "2 April 2026 0905"),
        ("30 juin 2026 2105", "2 juil. 2026 0905"),
        ("2026-03-09 2105", "2026-03-14 0905"),
    ],
)
def test_brightspace_orders_attempts_by_their_date(upload, earlier, later):
    intake = upload([f"5-88 - Wei Chen - {earlier} - old 2026.txt", f"5-88 - Wei Chen - {later} - Essay - 2026.txt"])
    assert handed_in(intake) == [("Wei Chen", ["Essay - 2026.txt"])]


def test_brightspace_loses_no_file_to_a_date_that_it_cannot_read(upload):
    intake = upload(["5-88 - Wei Chen - 03.04.2026 2105 - a.txt", "5-88 - Wei Chen - 04.03.2026 2105 - b.txt"])
    assert handed_in(intake) == [("Wei Chen", ["a.txt", "b.txt"])]


def test_teams_counts_the_highest_version_and_no_working_file(upload):
    versions = [f"Submitted files/Wei Chen/Essay/Version {n}/{n}.txt" for n in (9, 10)]
    intake = upload([*versions, "Working files/Wei Chen/Essay/draft.txt"])
    assert handed_in(intake) == [("Wei Chen", ["10.txt"])]
    assert [file.name for file in intake.left_out] == ["draft.txt"]


def test_teams_is_known_by_its_shape_alone(upload):
    intake = upload([f"OneDrive/{name}/Essay/Version {n}/{n}.txt" for name in ("Mira", "Wei") for n in (1, 2)])
    assert handed_in(intake) == [("Mira", ["2.txt"]), ("Wei", ["2.txt"])]


def test_several_assignments_are_asked_about(upload):
    files = ["Submitted files/Mira/Essay 1/a.txt", "Submitted files/Wei/Essay 2/b.txt"]
    with pytest.raises(SeveralAssignments) as question:
        upload(files)
    assert question.value.names == ["Essay 1", "Essay 2"]
    intake = upload(files, choices=Choices("essay 2"))
    assert handed_in(intake) == [("Wei", ["b.txt"])]
    assert "another assignment, Essay 1" in intake.left_out[0].refusal
    with pytest.raises(IntakeError, match="no assignment called Essay 3"):
        upload(files, choices=Choices("Essay 3"))


def test_gradescope_groups_and_namesakes(upload):
    people = {
        "submission_1": [("Wei Chen", "W1@example.edu"), ("Mira Okafor", "m@example.edu")],
        "submission_2": [("Wei Chen", "w2@example.edu")],
    }
    intake = upload(["submission_1/a.txt", "submission_2/a.txt", ("submission_metadata.yml", metadata(people))])
    assert [(s.name, [p.email for p in s.people]) for s in intake.submissions] == [
        ("Wei Chen", ["w2@example.edu"]),
        ("Wei Chen & Mira Okafor", ["w1@example.edu", "m@example.edu"]),
    ]


@pytest.mark.parametrize("content", ["{unclosed", "[" * 100_000, b"\xff\x00"], ids=["syntax", "depth", "bytes"])
def test_gradescope_work_outlives_damaged_metadata(upload, content):
    intake = upload(["submission_1/a.txt", "submission_2/a.txt", ("submission_metadata.yml", content)])
    assert handed_in(intake) == [("1", ["a.txt"]), ("2", ["a.txt"])]
    assert "damaged" in intake.left_out[0].refusal


@pytest.mark.parametrize(
    "pattern",
    [
        "essay_20260314_10150{n}_{name}.txt",
        "biology_20260314_10150{n}_{name}.txt",
        "eng_101_2048{n}_{name}.txt",
        "Essay_attempt_2026-03-14-21-05-3{n}_{name}.txt",
        "2026-03 - {name} - Spring 2026 - essay.txt",
    ],
)
def test_file_names_that_resemble_a_platforms_do_not_make_a_class_one_student(upload, pattern):
    intake = upload([pattern.format(name=name, n=n) for n, name in enumerate(["mira", "tom", "wei"])])
    assert (intake.layouts, len(intake.submissions)) == (("a file for each student",), 3)


@pytest.mark.parametrize("word", ["attempt", "tentative", "poging"])
def test_blackboard_without_receipts_and_in_other_languages(upload, word):
    users = ["mira_okafor", "tom_ellis", "wei_chen"]
    intake = upload([f"Essay 1_{user}_{word}_2026-03-14-21-05-33_essay.txt" for user in users])
    assert handed_in(intake) == [(user, ["essay.txt"]) for user in users]


@pytest.mark.parametrize(
    "paths",
    [
        ["Group A_assignsubmission_file/essay.txt", "Group B_assignsubmission_file/essay.txt"],
        [f"Submitted files/{name}/Essay/Version 1/essay.txt" for name in ("Sam Lee", "Only in {}")],
    ],
)
def test_namesakes_in_the_downloads_of_two_classes_stay_apart(upload, paths):
    intake = upload({f"{c}.zip": zip_of({path.format(c): c + path for path in paths}) for c in "AB"})
    assert [(len(s.files), s.superseded) for s in intake.submissions] == [(1, False)] * 4


@pytest.mark.parametrize(
    ("earlier", "later", "counted"),
    [
        (["essay.docx"], "Cover sheet.docx", ["essay.docx", "Cover sheet.docx"]),
        (["part 1.docx"], "part 2.docx", ["part 1.docx", "part 2.docx"]),
        (["draft.docx"], "My_Essay final (2).pdf", ["My_Essay final (2).pdf"]),
        (["Macbeth.docx", "cover.docx"], "macbeth_v2.docx", ["cover.docx", "macbeth_v2.docx"]),
    ],
)
def test_in_brightspace_a_later_file_replaces_only_a_version_of_itself(upload, earlier, later, counted):
    first = [f"5-88 - Wei Chen - Mar 9, 2026 905 PM - {name}" for name in earlier]
    intake = upload([*first, f"5-88 - Wei Chen - Mar 14, 2026 905 PM - {later}"])
    assert [name for _, files in handed_in(intake) for name in files] == counted
    assert sum(len(each.files) for each in intake.submissions) == len(earlier) + 1
