import io
import json
from zipfile import ZipFile

import numpy as np
import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from plagcheck.archive import keys
from plagcheck.sections import Content
from tests.support import documents
from tests.support.checks import add_work, check, essay, flagged_names, run_jobs
from tests.webapp.archive.conftest import HIDDEN
from webapp.archive import libraries, releases, switches, upkeep
from webapp.archive.index import INDEX
from webapp.archive.models import GONE, Block, Entry, Import, Library, Match, Release
from webapp.courses.models import Document, Student
from webapp.privacy import deletion
from webapp.privacy.erasure import erase_student
from webapp.scans.models import Pair


def in_index(text):
    return len(INDEX.holders(np.unique(keys.postings_of([Content(text)]))))


WAYS_OUT = {
    "erasure": lambda admin, work: erase_student(admin, work.students.get()),
    "deletion": deletion.delete_submission,
    "retention": lambda admin, work: deletion.delete_assignment(None, work.assignment),
    "course": lambda admin, work: deletion.delete_course(admin, work.assignment.course),
}


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("way", WAYS_OUT)
def test_deleted_work_is_out_at_once_and_its_hashes_follow(admin, copier, hidden, way, released):
    if released:
        releases.ask(admin, Match.objects.get())
        run_jobs()
        assert Pair.objects.filter(b=hidden).exists()
    assert in_index(essay("before", 90)) > 10
    WAYS_OUT[way](admin, hidden)
    assert not (Match.objects.exists() or Release.objects.exists() or Pair.objects.filter(b=hidden.pk).exists())
    add_work(copier.assignment, {"Whole Copier": HIDDEN.partition("\n\n")[0]})
    scan = check(copier.assignment)  # before any sweep
    assert (flagged_names(scan), scan.notices, Match.objects.count()) == ([], [], 0)
    upkeep.keep_up()
    assert in_index(essay("after", 90)) == 0
    assert in_index(essay(2)) > 10


def test_a_corrected_or_removed_submission_is_found_as_it_now_stands(copier, hidden):
    hidden.documents.update(text=essay(2))
    check(hidden.assignment)
    check(copier.assignment)
    assert Match.objects.get(other=hidden).submission.name == "Ann Lee"
    hidden.assignment.submissions.filter(pk=hidden.pk).update(removed=True)
    check(copier.assignment)
    assert not Match.objects.filter(other=hidden).exists()


def test_looking_for_deleted_entries_reads_no_others(db):
    assert "archive_gone" in Entry.objects.filter(GONE).values("pk").explain()


def test_turning_it_off_empties_the_index(admin, copier):
    switches.turn(admin, on=False)
    upkeep.keep_up()
    run_jobs()
    assert not (Entry.objects.exists() or Block.objects.exists() or Match.objects.exists())


def test_a_students_export_has_their_matches_and_nothing_of_the_other_work(client, admin, copier):
    client.force_login(admin)
    export = client.get(reverse("privacy:export_student", args=[copier.students.get().pk]))
    data = ZipFile(io.BytesIO(export.getvalue())).read("data.json").decode()
    held = json.loads(data)["submissions"][0]["archive"]
    assert held["indexed"] and essay("taken", 70)[:50] in held["similarities_in_other_courses"][0]["passages"][0]
    assert "Quill" not in data and "Zoology" not in data


@pytest.fixture
def library(client, admin, hidden, assignment):
    lines = "\n".join(json.dumps({"id": f"Article {n}", "text": essay(("article", n))}) for n in range(30)) + "\n{oops"
    files = [
        SimpleUploadedFile("wiki.jsonl", lines.encode()),
        SimpleUploadedFile("Thesis.docx", documents.docx(essay(9))),
    ]
    client.force_login(admin)
    client.post(reverse("archive:overview"), {"name": "Shelf", "files": files})
    libraries.import_waiting()
    add_work(assignment, {"Ann Lee": essay(("article", 7)), "Bo Chen": essay(9), "Cy Dunn": essay(3)})
    return Library.objects.get()


FROM_LIBRARY = [["Ann Lee", "Article 7"], ["Bo Chen", "Thesis"]]


def test_a_librarys_documents_become_sources_once(client, library, assignment, teacher):
    assert "wiki.jsonl:31 was not added" in client.get(library.get_absolute_url()).text
    assert (library.entries.count(), Import.objects.count()) == (31, 0)
    assert flagged_names(check(assignment)) == flagged_names(check(assignment)) == FROM_LIBRARY
    assert assignment.submissions.sources().count() == 2
    client.force_login(teacher)
    assert client.get(Pair.objects.filter(flagged=True).first().get_absolute_url()).status_code == 200


def test_removing_from_a_library_reaches_the_reports(client, library, assignment, django_capture_on_commit_callbacks):
    check(assignment)
    client.post(library.get_absolute_url(), {"remove": library.entries.get(name="Thesis").pk})
    assert flagged_names(check(assignment)) == FROM_LIBRARY[:1]
    with django_capture_on_commit_callbacks(execute=True):
        client.post(library.get_absolute_url(), {"remove": "all"})
    upkeep.keep_up()
    assert flagged_names(check(assignment)) == []
    assert Document.objects.filter(text=essay(("article", 7))).count() == 1
    assert in_index(essay(("article", 8))) == 0
    assert not default_storage.exists(library.folder)


def test_an_erasure_takes_the_library_document_that_the_admin_says_is_the_students(admin, library, assignment):
    check(assignment)
    erase_student(admin, Student.objects.get(name="Cy Dunn"), also=assignment.submissions.filter(name="Thesis"))
    assert flagged_names(check(assignment)) == FROM_LIBRARY[:1]
    assert library.entries.count() == 30


def test_the_teacher_can_say_that_a_namesakes_work_is_somebody_elses(client, teacher, assignment, hidden):
    hidden.assignment.course.teachers.add(teacher)
    own = add_work(assignment, {hidden.name: HIDDEN, "Ann Lee": essay(1)})[hidden.name]
    assert check(assignment).pairs.get(a=own, b=hidden).apart == "possibly one student"
    client.force_login(teacher)
    client.post(reverse("courses:whose", args=[own.pk, hidden.pk]), {"answer": "no"})
    run_jobs()
    assert Pair.objects.get(a=own, b=hidden).flagged


def test_the_command_imports_and_can_be_repeated(hidden, tmp_path):
    (tmp_path / "Book.txt").write_text(essay("book"))
    out = io.StringIO()
    for _ in range(2):
        call_command("import_library", "Books", tmp_path, stdout=out)
    assert out.getvalue() == "1 added to Books; 0 were there already.\n0 added to Books; 1 were there already.\n"


@pytest.mark.parametrize("why", ["asked", "upgraded"])
def test_the_index_is_rebuilt_from_the_texts(client, monkeypatch, library, assignment, why):
    monkeypatch.setattr(upkeep, "MOST", 7)
    Block.objects.all().delete()
    if why == "asked":
        client.post(reverse("archive:rebuild"))
    else:
        monkeypatch.setattr(keys, "VERSION", keys.VERSION + 1)
    upkeep.keep_up()
    add_work(assignment, {"Di Park": HIDDEN})
    assert flagged_names(check(assignment)) == FROM_LIBRARY
    assert Match.objects.get().submission.name == "Di Park"
