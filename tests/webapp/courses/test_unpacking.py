import errno
import hashlib
import sys

import pytest
from django.core.files.storage import FileSystemStorage
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.classes import dated_zip
from tests.support.uploading import counted, hand_in, moodle, names, original, send, stored_files, teams, zipped
from webapp.courses import editing, filing, unpacking, uploads
from webapp.courses.models import Document, Kind, Upload

CLASS = {moodle("Ann Lee", 1): "ann", moodle("Bo Diaz", 2): "bo", moodle("Cy Wu", 3): "cy"}


def test_a_zip_becomes_submissions_and_only_its_members_are_kept(assignment):
    upload = hand_in(assignment, {"class.zip": zipped(CLASS)})

    assert names(assignment) == ["Ann Lee", "Bo Diaz", "Cy Wu"]
    assert (upload.state, upload.layout, upload.added, upload.manifest) == ("unpacked", "Moodle", 3, [])
    assert stored_files() == [b"ann", b"bo", b"cy"]


@settings(max_examples=15, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(contents=st.lists(st.binary(max_size=40), min_size=2, max_size=6), chunk_size=st.integers(5, 60))
def test_originals_come_back_byte_for_byte_however_they_are_cut(course, monkeypatch, contents, chunk_size):
    monkeypatch.setattr(uploads, "CHUNK_SIZE", chunk_size)
    assignment = course.assignments.create(name="Bytes")

    hand_in(assignment, {f"{number}.bin": content for number, content in enumerate(contents)})

    documents = Document.objects.filter(submission__assignment=assignment).order_by("name")
    assert [original(document) for document in documents] == contents
    assert [document.sha256 for document in documents] == [hashlib.sha256(each).hexdigest() for each in contents]


def test_the_same_download_again_adds_nothing(assignment):
    hand_in(assignment, {"class.zip": zipped(CLASS)})
    again = hand_in(assignment, {"class (1).zip": zipped(CLASS | {moodle("Di Roy", 4): "di"})})

    assert (again.added, again.repeated) == (1, 3)
    assert stored_files() == [b"ann", b"bo", b"cy", b"di"]
    assert assignment.course.students.count() == 4


def test_the_same_files_grouped_another_way_add_nothing(assignment):
    files = {"Ann Lee/essay.txt": "ann", "Ann Lee/notes.txt": "notes", "Bo Diaz/essay.txt": "bo"}
    hand_in(assignment, files)
    Upload.objects.filter(pk=send(assignment, files).pk).update(grouping="files")
    unpacking.unpack_received(assignment)

    assert names(assignment) == ["Ann Lee", "Bo Diaz"]
    assert stored_files() == [b"ann", b"bo", b"notes"]


def test_a_second_download_respects_renames_merges_splits_and_removals(assignment, teacher):
    download = CLASS | {moodle("Di Roy", 4): "di", moodle("Di Roy", 4, "other.txt"): "ed"}
    hand_in(assignment, {"class.zip": zipped(download)})
    ann, bo, cy, di = assignment.submissions.order_by("name")
    editing.rename(teacher, ann, "Annie Lee")
    editing.merge(teacher, [ann, bo])
    editing.set_removed(teacher, [cy], True)
    editing.split(teacher, di, list(di.documents.filter(name="other.txt")), "Ed Fox")

    hand_in(assignment, {"class.zip": zipped(download | {moodle("Bo Diaz", 2, "more.txt"): "bo more"})})

    assert names(assignment) == ["Annie Lee", "Di Roy", "Ed Fox"]
    assert counted(ann) == ["ann", "bo", "bo more"]
    assert counted(di) == ["di"]


def test_a_changed_file_supersedes_its_older_version_and_the_old_download_does_not_undo_that(assignment):
    hand_in(assignment, dated_zip(CLASS, day=1))
    hand_in(assignment, dated_zip(CLASS | {moodle("Ann Lee", 1): "ann again"}, day=2))
    hand_in(assignment, dated_zip(CLASS, day=1))

    ann = assignment.submissions.get(name="Ann Lee")
    assert counted(ann) == ["ann again"]
    assert ann.documents.filter(superseded=True).count() == 1


@pytest.mark.parametrize("order", [[(1, 2)], [(1,), (2,)], [(2,), (1,)], [(1,), (1, 2)], [(2,), (1, 2)]])
def test_the_latest_attempt_counts_in_whatever_order_they_come(assignment, order):
    for versions in order:
        hand_in(assignment, {teams("Ann Lee", version): f"version {version}" for version in versions})

    ann = assignment.submissions.get()
    assert counted(ann) == ["version 2"]
    assert ann.documents.count() == 2


def test_an_included_earlier_attempt_stays_included(assignment, teacher):
    hand_in(assignment, {teams("Ann Lee", 1): "one", teams("Ann Lee", 2): "two"})
    editing.set_included(teacher, Document.objects.get(superseded=True), True)
    hand_in(assignment, {teams("Ann Lee", 1): "one", teams("Ann Lee", 3): "three"})

    assert counted(assignment.submissions.get()) == ["one", "three"]


def test_a_late_file_with_a_common_name_is_somebody_elses(assignment):
    for name in ("essay.txt", "hamlet.txt"):
        hand_in(assignment, {name: "first"})
        hand_in(assignment, {name: "second"})

    assert Document.objects.filter(included=True).count() == 4
    assert assignment.course.students.count() == 4


def test_a_download_of_several_assignments_waits_for_an_answer(assignment, teacher):
    upload = hand_in(assignment, {"a.zip": zipped({teams("Ann Lee"): "one", teams("Ann Lee", 1, "Essay 2"): "two"})})
    assert (upload.state, upload.choices, names(assignment)) == ("asking", ["Essay 1", "Essay 2"], [])

    uploads.choose(upload, teacher, "Essay 2")
    unpacking.unpack_received(assignment)

    assert stored_files() == [b"two"]


def test_a_file_past_the_limit_is_listed_and_the_rest_are_kept(assignment, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_MAX_FILE_MB", "1")
    download = {"class.zip": zipped(CLASS | {moodle("Di Roy", 4): "x" * 2**21})}
    hand_in(assignment, download)
    hand_in(assignment, download)

    refused = Document.objects.get(state="unread")
    assert "too large" in refused.reason.lower()
    assert len(names(assignment)) == 4


def test_templates_and_sources_are_kept_apart_from_the_work(assignment):
    hand_in(assignment, {"Handouts/task.txt": "task", "Handouts/reading.txt": "reading"}, Kind.TEMPLATE)
    hand_in(assignment, CLASS, Kind.SOURCE)
    hand_in(assignment, CLASS)

    submissions = assignment.submissions
    assert (submissions.templates().count(), submissions.sources().count(), submissions.work().count()) == (2, 3, 3)


def test_a_worker_that_dies_before_the_commit_leaves_nothing_behind_once_another_has_run(assignment, monkeypatch):
    send(assignment, CLASS)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(filing, "_revisit", lambda known: sys.exit())
        unpacking.unpack_received(assignment)
    assert names(assignment) == []

    unpacking.unpack_received(assignment)

    assert stored_files() == [b"ann", b"bo", b"cy"]


def test_of_two_workers_on_one_upload_only_one_files_it(assignment, monkeypatch):
    send(assignment, CLASS)
    collect = unpacking.collect

    def overtaken(*arguments, **options):
        monkeypatch.undo()
        unpacking.unpack_received(assignment)
        return collect(*arguments, **options)

    monkeypatch.setattr(unpacking, "collect", overtaken)
    unpacking.unpack_received(assignment)

    assert Document.objects.count() == 3
    assert stored_files() == [b"ann", b"bo", b"cy"]


def test_a_full_disk_while_unpacking_loses_nothing(assignment, monkeypatch):
    upload = send(assignment, CLASS)
    save = FileSystemStorage._save

    def save_all_but_one(storage, name, content):
        if content.size == 3:
            raise OSError(errno.ENOSPC, "No space left on device")
        return save(storage, name, content)

    with monkeypatch.context() as patch, pytest.raises(OSError) as failure:
        patch.setattr(FileSystemStorage, "_save", save_all_but_one)
        unpacking.unpack_received(assignment)
    assert failure.value.errno == errno.ENOSPC
    assert stored_files() == [b"annbocy"]

    unpacking.unpack_received(assignment)
    assert Upload.objects.get(pk=upload.pk).added == 3


def test_queries_do_not_grow_with_the_class(assignment, django_assert_max_num_queries):
    send(assignment, {moodle(f"Student{number} Lee", number): f"text {number}" for number in range(300)})

    with django_assert_max_num_queries(40):
        unpacking.unpack_received(assignment)
    assert len(names(assignment)) == 300


def test_a_later_moodle_download_replaces_a_file_that_was_renamed(assignment):
    kept = CLASS | {moodle("Ann Lee", 1, "notes.txt"): "notes"}
    later = {path: text for path, text in kept.items() if text != "ann"} | {moodle("Ann Lee", 1, "final.txt"): "final"}
    for download, day in ((kept, 1), (later, 2), (kept, 1)):
        hand_in(assignment, dated_zip(download, day))
    hand_in(assignment, {"Ann Lee_1_assignsubmission_file_more.txt": "one file of a flat download"})

    assert counted(assignment.submissions.get(name="Ann Lee")) == ["notes", "final", "one file of a flat download"]


@pytest.mark.parametrize("path", [teams, "Essay/{}/essay.txt".format])
def test_a_second_class_with_a_namesake_replaces_nobodys_work(assignment, path):
    def download(*people, **changed):
        return {"class.zip": zipped({path(name): changed.get(name[:3], f"{name}, {people[0]}") for name in people})}

    hand_in(assignment, download("Ann Lee", "Sam Lee"))
    hand_in(assignment, download("Bo Diaz", "Sam Lee"))
    hand_in(assignment, download("Bo Diaz", "Sam Lee", Sam="again"))

    sams = assignment.submissions.filter(name="Sam Lee").order_by("pk")
    assert [counted(sam) for sam in sams] == [["Sam Lee, Ann Lee"], ["again"]]
    assert assignment.course.students.count() == 4
