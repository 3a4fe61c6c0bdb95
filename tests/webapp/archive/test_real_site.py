"""The archive with real workers, on both set-ups."""

import json

from tests.support import migrated
from tests.support.essays import class_texts, essay, zipped
from tests.support.site import Site
from tests.support.visitor import Visitor

TURN_ON = """
from webapp.accounts.models import User
from webapp.archive import switches
admin = User.objects.create_user("admin@example.edu", role="admin")
switches.turn(admin, on=True)
"""
IMPORT = """
from django.core.management import call_command
from webapp.archive import libraries
libraries.BATCH = 300_000
call_command("import_library", "Wiki", "{path}")
"""
ERASE = """
from webapp.courses.models import Student
from webapp.privacy.erasure import erase_student
erase_student(admin, Student.objects.get(name="Zephyrine Quill"))
"""


def import_library(site, tmp_path):
    lines = [json.dumps({"id": f"Article {n}", "text": essay(("article", n))}) for n in range(300)]
    (tmp_path / "wiki.jsonl").write_text("\n".join(lines))
    assert site.python(IMPORT.format(path=tmp_path / "wiki.jsonl")).startswith("300 added")


def hand_in(site, texts, email="teacher@example.edu"):
    pk = site.call("new_assignment", email)
    Visitor(site, email).upload({"class.zip": zipped(texts)}, pk)
    return pk


def test_two_classes_at_once_on_postgres_and_then_an_erasure(start_site, postgres, redis, tmp_path):
    site = start_site(DATABASE_URL=migrated.new_postgres(postgres), REDIS_URL=redis.url, PLAGCHECK_WORKERS=2)
    site.python(TURN_ON)
    import_library(site, tmp_path)
    site.wait_for(lambda: not site.call("rows", "archive.Run", {"id": 1}))  # its batches are merged
    one = hand_in(site, {"Zephyrine Quill": essay(1), "Ann Lee": essay(("article", 7))})
    other = hand_in(site, class_texts() | {"Bo Chen": essay(1)}, "other@example.edu")
    assert site.finished(one)["flagged"] == [["Ann Lee", "Article 7"]]
    site.finished(other)
    assert site.call("rows", "archive.Match", {})

    site.python(ERASE)
    assert not site.call("rows", "archive.Match", {})
    site.wait_for(lambda: not site.call("rows", "archive.Entry", {"submission": None, "library": None}))
    assert site.finished(one)["flagged"] == [["Ann Lee", "Article 7"]]
    assert "Traceback" not in site.log()


def test_a_restored_backup_has_the_archive(start_site, tmp_path):
    site = start_site()
    site.python(TURN_ON)
    import_library(site, tmp_path)
    assert site.manage("backup", tmp_path / "backup.zip").returncode == 0
    site.stop()
    with Site(tmp_path / "restored") as restored:
        assert restored.manage("restore", tmp_path / "backup.zip").returncode == 0
        pk = hand_in(restored.start(), {"Ann Lee": essay(("article", 7)), "Bo Chen": essay(2)})
        assert restored.finished(pk)["flagged"] == [["Ann Lee", "Article 7"]]
