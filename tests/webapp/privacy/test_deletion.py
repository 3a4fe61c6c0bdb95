import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import FileField
from django.urls import reverse

from tests.support import erasure as traces
from tests.support.checks import add_work, check, class_texts, essay, run_jobs
from tests.support.erasure import NAME, PHRASE
from tests.support.review import case_of, decide, seen
from tests.support.uploading import hand_in
from webapp.accounts.models import User
from webapp.courses import materials, shredding, uploads
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Course, Document, Kind, PendingDeletion, Student, Submission
from webapp.privacy import deletion, erasure
from webapp.review import recording
from webapp.review.models import Case, CaseEvent
from webapp.scans.models import KeptEmbedding, Pair, Result, ScanData
from webapp.scans.rulings import Decision, Outcome


@pytest.fixture
def essays(db):
    _, own = traces.hand_in()
    run_jobs()
    traces.hand_in_later(own)
    run_jobs()
    traces.write_notes()
    shredding.shred()
    return Assignment.objects.get(name="Essay")


@pytest.fixture
def signed_in(client, essays):
    client.force_login(essays.created_by)
    return client


def stored(settings):
    root = Path(settings.MEDIA_ROOT)
    return {str(path.relative_to(root)) for path in root.rglob("*") if path.is_file()}


def test_deletion_knows_every_kind_of_stored_file():
    fields = {str(field) for model in apps.get_models() for field in model._meta.fields if isinstance(field, FileField)}
    assert fields == {"archive.Import.file", "courses.Document.file", "courses.Table.file"}


def test_what_was_made_from_a_submission_goes_before_any_worker_runs(essays, settings):
    submission = essays.submissions.get(name=NAME)
    file = submission.documents.get().file.name
    KeptEmbedding.objects.create(submission=submission, data=b"vectors")
    deletion.delete_submission(essays.created_by, submission)
    shredding.shred()

    assert file not in stored(settings)
    assert not KeptEmbedding.objects.exists()
    for model in (Pair, Result, ScanData):
        assert set(model.objects.values_list("scan__assignment__name", flat=True)) == {"Quiz"}
    run_jobs()
    assert essays.scans.current().get().compared_count == 7
    assert case_of(essays, "Student 4", "Student 5").decision == Decision.POOR_PRACTICE


def test_an_assignment_takes_its_files_and_its_use_as_a_source_with_it(essays, settings):
    others = {name for name in stored(settings) if not name.startswith(f"{essays.folder}/")}
    unfinished = uploads.begin(essays, essays.created_by, [uploads.Announced("late.txt", 100)])
    uploads.add_chunk(unfinished, 0, b"half of an essay")
    deletion.delete_assignment(essays.created_by, essays)
    shredding.shred()
    run_jobs()

    assert stored(settings) == others
    assert not Student.objects.filter(name="Student 1").exists()
    later = Assignment.objects.get(name="Essay again").scans.current().get()
    assert (later.source_count, later.flagged_count) == (0, 0)


def test_deleting_every_course_leaves_no_row_about_a_student_and_no_file(essays, settings):
    for course in Course.objects.all():
        deletion.delete_course(essays.created_by, course)
    shredding.shred()
    labels = ("jobs", "audit", "mail", "courses", "scans", "review", "privacy")
    ours = [model for model in apps.get_models() if model._meta.app_label in labels]
    assert {model.__name__ for model in ours if model.objects.exists()} == {"AuditEntry", "AuditSubject"}
    assert stored(settings) == set()


def test_a_file_store_that_is_down_only_delays_the_deletion(essays, settings, monkeypatch):
    def refuse(name):
        raise OSError

    before = stored(settings)
    deletion.delete_assignment(essays.created_by, essays)
    with monkeypatch.context() as patch:
        patch.setattr(default_storage, "delete", refuse)
        shredding.shred()
    assert stored(settings) == before
    shredding.shred()
    assert stored(settings) < before
    assert not PendingDeletion.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_long_read_delays_only_the_emptying_of_sqlites_log(scan, assignment, teacher):
    database = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(database)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM courses_course")
        deletion.delete_assignment(teacher, assignment)
        assert PendingDeletion.objects.get().name == ""
    shredding.shred()
    assert not PendingDeletion.objects.exists()
    assert class_texts()["Student 8"][:40].encode() not in Path(f"{database}-wal").read_bytes()


def test_a_teacher_cannot_delete_the_evidence_of_an_open_referral(scan, assignment, course, teacher, reviewer):
    case = decide(teacher, case_of(assignment))
    attempts = {deletion.delete_submission: case.a, deletion.delete_assignment: assignment}
    for delete, target in (attempts | {deletion.delete_course: course}).items():
        with pytest.raises(deletion.OpenReferral):
            delete(teacher, target)
    recording.close(reviewer, seen(case), Outcome.DISMISSED)
    deletion.delete_course(teacher, course)
    assert not Case.objects.exists()


def test_an_erased_name_is_struck_from_the_notes_on_other_pairs(essays):
    traces.erase()
    assert CaseEvent.objects.get().note == f"Both had it from {'•' * 9} ({'•' * 23}), as {'•' * 9} {'•' * 12} admits."


def test_a_name_that_a_classmate_shares_or_that_is_an_ordinary_word_stays_in_notes(assignment, admin):
    work = add_work(assignment, {"Will Long": essay(1), "Will Park": essay(2), "Ann Lee": essay(2)})
    check(assignment)
    case = decide(admin, Case.objects.get(), note="Will will say that Long wrote it long ago. Longer: Will Long did.")
    erasure.erase_student(admin, work["Will Long"].students.get())
    assert case.history.get().note == "Will will say that •••• wrote it long ago. Longer: ••••••••• did."


def test_deleting_a_file_called_essay_leaves_that_word_in_notes(scan, assignment, teacher):
    case = decide(teacher, case_of(assignment), note="The essay is much the same.")
    deletion.delete_submission(teacher, add_work(assignment, {"Essay": essay(99)})["Essay"])
    assert case.history.get().note == "The essay is much the same."


def test_an_erasure_waits_for_an_upload_that_may_hold_the_students_work(essays):
    traces.upload(essays, "late.txt", PHRASE.encode())
    with pytest.raises(Refused, match="not unpacked yet"):
        traces.erase()
    assert Student.objects.filter(name=NAME).exists()


def test_an_admin_finds_a_student_and_erases_them_with_the_copies_ticked(signed_in, essays):
    admin, student = essays.created_by, Student.objects.get(name=NAME)
    later = Assignment.objects.get(name="Essay again")
    same_file = materials.add_text(
        later, admin, Kind.SOURCE, "Last year's best", essays.submissions.get(name=NAME).text
    )
    passage = materials.add_text(essays, admin, Kind.TEMPLATE, "", PHRASE)
    handout = materials.add_text(essays, admin, Kind.TEMPLATE, "Handout", essay(80))
    assert erasure.possible_copies(student).keys() == {same_file, passage}

    page = reverse("privacy:student", args=[student.pk])
    assert page in signed_in.get(reverse("privacy:privacy"), {"q": "quill zeph"}).text
    assert "1 referral of their work has no outcome" in signed_in.get(page).text
    signed_in.post(reverse("privacy:erase_student", args=[student.pk]))
    assert signed_in.get(page).status_code == 200
    ticked = {"sure": "on", "also": [same_file.pk, passage.pk, handout.pk]}
    signed_in.post(reverse("privacy:erase_student", args=[student.pk]), ticked)
    assert signed_in.get(page).status_code == 404
    assert not Document.objects.filter(text__contains=PHRASE).exists()
    assert list(Submission.objects.exclude(kind=Kind.WORK)) == [handout]


def test_a_source_made_of_several_passages_of_their_work_is_offered_for_erasure(essays):
    text = essays.submissions.get(name=NAME).text
    passages = f"{text[:100].strip()}\n\n{text[300:400].strip()}"  # as "keep as a source" joins a group's text
    theirs = materials.add_text(essays, essays.created_by, Kind.SOURCE, "A group's shared text", passages)
    materials.add_text(essays, essays.created_by, Kind.SOURCE, "A reading", f"{text[:60]}\n\n{essay(81, 100)}")
    assert erasure.possible_copies(Student.objects.get(name=NAME)).keys() == {theirs}


def test_a_source_in_the_wording_of_a_classmate_who_changed_their_text_is_offered_for_erasure(essays):
    words = essays.submissions.get(name=NAME).text.split()
    changed = " ".join("other" if place % 6 == 0 else word.upper() for place, word in enumerate(words))
    kept = materials.add_text(essays, essays.created_by, Kind.SOURCE, "Kept", f"{changed}\n\n{essay(81, 30)}")
    assert erasure.possible_copies(Student.objects.get(name=NAME)).keys() == {kept}


def test_the_export_has_the_students_own_data_and_nobody_elses(signed_in, essays):
    later = Assignment.objects.get(name="Essay again")
    decide(later.created_by, case_of(later, NAME, "Di Park"), note="Di Park and Ann Lee had it from Zephyrine.")
    response = signed_in.get(reverse("privacy:export_student", args=[Student.objects.get(name=NAME).pk]))
    archive = ZipFile(io.BytesIO(response.getvalue()))
    data = json.loads(archive.read("data.json"))
    essay_part, quiz_part = data["submissions"]
    document = essays.submissions.get(name=NAME).documents.get()

    assert (data["name"], data["email"], quiz_part["assignment"]) == (NAME, traces.EMAIL, "Quiz")
    assert archive.read(f"{essay_part['files'][0]['folder']}/zephyrine-quillfeather.txt") == document.file.read()
    assert [bool(match["passages"]) for match in essay_part["similarities"]] == [True] * 3
    assert all(text in document.text for match in essay_part["similarities"] for text in match["passages"])
    assert essay_part["decisions"][0]["decision"] == "Referred"
    everything = b"".join(archive.read(name) for name in archive.namelist()).decode()
    assert "had it from Zephyrine." in everything
    for foreign in ("Student 4", "Di Park", "Ann Lee", class_texts()["Student 4"][:40]):
        assert foreign not in everything


def test_records_in_other_courses_are_pointed_out_but_not_erased(essays):
    elsewhere = Course.objects.create(name="Law").assignments.create(name="Brief")
    namesake = add_work(elsewhere, {NAME: essay(5)})[NAME].students.get()
    student = essays.course.students.get(name=NAME)
    assert list(erasure.same_person(student)) == [namesake]
    erasure.erase_student(User.objects.get(), student)
    assert Student.objects.get(name=NAME) == namesake


def test_an_erased_student_is_struck_from_the_names_of_classmates_files(assignment, admin):
    hand_in(assignment, {"Zebulon Quist/essay.txt": essay(1), "Bo Diaz/notes from Zebulon Quist.txt": essay(2)})

    erasure.erase_student(admin, assignment.course.students.get(name="Zebulon Quist"))

    (left,) = Document.objects.values("name", "path", "sections")
    assert left["name"].startswith("notes from") and "zebulon" not in str(left).lower()
