import errno
import random
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command
from django.db import connection

from tests.support.checks import essay, run_jobs
from webapp.audit.models import AuditEntry
from webapp.backup import layout, saving
from webapp.courses import uploads
from webapp.courses.models import Course, Document

pytestmark = pytest.mark.django_db(transaction=True)


def hand_in(assignment, name):
    uploads.add_files(assignment, assignment.created_by, [(f"{name}.txt", ContentFile(essay(name).encode()))])


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def rows(folder, query):
    with closing(sqlite3.connect(folder / layout.DATABASE)) as database:
        return [value for (value,) in database.execute(query)]


@pytest.fixture
def backup(assignment, tmp_path):
    hand_in(assignment, "Ann Lee")
    run_jobs()
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


@pytest.fixture
def restore(settings, monkeypatch, tmp_path):
    """Restores into a data folder that has only the key that any command makes there."""

    def run(backup, name="new", files="files"):
        folder = settings.DATA_DIR = tmp_path / name
        settings.MEDIA_ROOT = str((folder / files).resolve())
        folder.mkdir(exist_ok=True)
        (folder / "secret_key").write_text("fresh")
        monkeypatch.setattr(layout, "database_path", lambda: folder / layout.DATABASE)
        call_command("restore", backup)
        return folder

    return run


@pytest.mark.parametrize("files", ["files", "../elsewhere/files"])
def test_all_three_parts_come_back(backup, restore, settings, files):
    stored = contents(settings.MEDIA_ROOT)
    folder = restore(backup, files=files)

    assert contents(folder / files) == stored != {}
    assert (folder / "secret_key").read_text() == settings.SECRET_KEY
    assert rows(folder, "SELECT name FROM courses_submission") == ["Ann Lee"]
    assert {path.stat().st_mode & 0o077 for path in (backup, folder / "secret_key", folder / files)} == {0}
    assert AuditEntry.objects.latest("pk").details == {"format": "backup", "files": 1}


def test_files_and_rows_agree_though_the_site_changes_throughout(assignment, restore, monkeypatch, tmp_path):
    copy_new, copy_database = saving._copy_new, sqlite3.connect

    def busy_site(*arguments):
        if not connection.in_atomic_block:  # writers wait during the last round
            run_jobs()  # deletes the chunks that have just been listed
            hand_in(assignment, "Bo Chen")
        return copy_new(*arguments)

    def late_change(path, **options):
        if Path(path).parent.name.startswith(".plagcheck-scratch"):
            run_jobs()
            Course.objects.update(name="Too late")
        return copy_database(path, **options)

    hand_in(assignment, "Ann Lee")
    monkeypatch.setattr(saving, "_copy_new", busy_site)
    monkeypatch.setattr(sqlite3, "connect", late_change)
    call_command("backup", tmp_path / "backup.zip")
    folder = restore(tmp_path / "backup.zip")

    assert (Course.objects.get().name, rows(folder, "SELECT name FROM courses_course")) == ("Too late", ["History 101"])
    [document] = rows(folder, "SELECT file FROM courses_document")
    [chunk] = rows(folder, "SELECT json_extract(chunks, '$[0][0]') FROM courses_upload WHERE state = 'received'")
    assert contents(folder / "files") == {document: essay("Ann Lee").encode(), chunk: essay("Bo Chen").encode()}


@pytest.mark.parametrize("name", [layout.DATABASE, "files/essay", ".notes"])
def test_a_folder_that_is_not_empty_is_left_as_it_is(backup, restore, tmp_path, name):
    (tmp_path / "new" / "files").mkdir(parents=True)
    (tmp_path / "new" / name).write_text("mine")
    with pytest.raises(CommandError, match="is not empty"):
        restore(backup)
    assert contents(tmp_path / "new") == {name: b"mine", "secret_key": b"fresh"}


def test_a_damaged_backup_restores_the_same_or_nothing(backup, restore, tmp_path):
    whole, rng = backup.read_bytes(), random.Random(0)
    expected = contents(restore(backup))
    places = [*rng.sample(range(len(whole)), 10), *range(len(whole) - 400, len(whole), 3)]  # the index is at the end
    flipped = [whole[:at] + bytes([whole[at] ^ rng.randrange(1, 256)]) + whole[at + 1 :] for at in places]
    refused = []
    for number, content in enumerate([b"", b"An essay.", whole[:-30], whole[: len(whole) // 2], *flipped]):
        backup.write_bytes(content)
        try:
            assert contents(restore(backup, str(number))) == expected
        except CommandError as error:
            assert "is damaged" in str(error)
            assert contents(tmp_path / str(number)) == {"secret_key": b"fresh"}
            refused.append(number)
    assert refused[:4] == [0, 1, 2, 3]


def test_another_zip_or_no_file_is_refused(restore, tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as other:
        other.writestr("essay.txt", "Text.")
    with pytest.raises(CommandError, match="not a PlagCheck backup"):
        restore(tmp_path / "class.zip")
    with pytest.raises(CommandError, match="No such file"):
        restore(tmp_path / "missing.zip")


def test_a_backup_from_a_newer_version_is_refused(restore, tmp_path):
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('scans', '9999_later', '2100')")
        call_command("backup", tmp_path / "backup.zip")
        cursor.execute("DELETE FROM django_migrations WHERE name = '9999_later'")
    with pytest.raises(CommandError, match="newer PlagCheck"):
        restore(tmp_path / "backup.zip")


def test_a_backup_that_fails_leaves_no_file_and_replaces_none(backup, monkeypatch, tmp_path):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(tmp_path)
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", backup)
    monkeypatch.setattr(zipfile.ZipFile, "writestr", no_room)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", tmp_path / "second.zip")
    assert contents(tmp_path) == before


def test_a_file_that_the_site_has_lost_is_reported_and_the_rest_saved(backup, restore, tmp_path):
    Path(Document.objects.get().file.path).unlink()
    with pytest.raises(CommandError, match="lacks 1 of the files"):
        call_command("backup", tmp_path / "second.zip")
    assert rows(restore(tmp_path / "second.zip"), "SELECT name FROM courses_submission") == ["Ann Lee"]


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_other_set_ups_are_refused_rather_than_half_covered(settings, tmp_path, command):
    settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": "django.core.files.storage.InMemoryStorage"}}
    with pytest.raises(CommandError, match="PostgreSQL or S3"):
        call_command(command, tmp_path / "backup.zip")
