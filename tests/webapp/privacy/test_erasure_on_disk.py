"""After an erasure on a running site, nothing of the student is in any byte that the site keeps."""

import subprocess

from tests.support import migrated
from tests.support.erasure import NAME, TRACES, traces_in


def erase_on(site, stored):
    """`stored` gives all that is kept, by name."""
    site.python("from tests.support import erasure as e; (essays, quiz, later), own = e.hand_in()")
    essays, quiz, later = map(int, site.python("print(essays, quiz, later)").split())
    assert [site.finished(pk)["compared"] for pk in (essays, quiz)] == [8, 4]
    site.python("e.hand_in_later(own); e.write_notes()")
    assert ["Di Park", NAME] in site.finished(later)["flagged"]
    assert {trace for content in stored().values() for trace in traces_in(content)} == set(TRACES)

    site.python("e.erase()")
    site.wait_for(lambda: site.call("rows", "courses.PendingDeletion", {}) == 0)
    assert {name: found for name, content in stored().items() if (found := traces_in(content))} == {}

    assert [site.finished(pk)["compared"] for pk in (essays, quiz, later)] == [7, 3, 2]
    assert site.call("rows", "review.Case", {"decision": "poor_practice", "flagged": True}) == 1
    assert {name: found for name, content in stored().items() if (found := traces_in(content))} == {}


def files_of(site):
    """The database with its write-ahead log, the broker, the file store and the site's log."""
    contents = {}
    for path in site.folder.rglob("*"):
        if path.is_file():
            contents[str(path)] = bytes(path) + path.read_bytes()
    return contents


def test_with_sqlite_and_a_folder(site):
    erase_on(site, lambda: files_of(site))


def test_with_postgresql_and_s3(start_site, postgres, s3):
    database = migrated.new_postgres(postgres)
    site = start_site(DATABASE_URL=database, **s3.environment)

    def stored():
        dump = subprocess.run([postgres.programs / "pg_dump", database], check=True, capture_output=True).stdout
        bucket = {key: s3.client.get_object(Bucket=s3.bucket, Key=key)["Body"].read() for key in s3.keys()}  # noqa: SIM118
        return files_of(site) | bucket | {"database": dump}

    erase_on(site, stored)

    assert "append-only" in site.python(
        "from django.db import IntegrityError\nfrom webapp.audit.models import AuditEntry\n"
        "try: AuditEntry.objects.update(actor=None)\nexcept IntegrityError as error: print(error)"
    )
    site.python(
        "from webapp.courses.models import Course\nfrom webapp.privacy import deletion\n"
        "for course in Course.objects.all(): deletion.delete_course(course.teachers.get(), course)"
    )
    site.wait_for(lambda: not s3.keys())
