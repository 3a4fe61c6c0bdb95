"""Empty databases that are up to date. Migrating takes seconds, so it is done once and the result is copied."""

import fcntl
import hashlib
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

from plagcheck.scratch import scratch_folder
from tests.support.site import ROOT, Site

# A site locks its audit log when it starts. The tests' own database must stay unlocked, since they empty every table.
MIGRATE = """
from django.conf import settings
from django.core.management import call_command
settings.LOCK_AUDIT_LOG = False
call_command("migrate")"""


@contextmanager
def _kept(name):
    """A path that one test process has at a time. Its file lasts until a migration or a dependency changes."""
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("webapp/*/migrations/*.py"))]
    folder = ROOT / ".pytest_cache" / hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield folder / name


def copy_sqlite(target):
    with _kept("sqlite") as kept:
        if not kept.exists():
            with scratch_folder() as folder, Site(folder) as site:
                site.python(MIGRATE)
                with closing(sqlite3.connect(site.data_dir / "plagcheck.sqlite3")) as database:
                    kept.write_bytes(database.serialize())
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(kept, target)


def new_postgres(server):
    """The URL of a new database."""
    url = server.new_database()
    with _kept("postgresql") as kept:
        if kept.exists():
            subprocess.run([server.programs / "pg_restore", "--single-transaction", "--dbname", url, kept], check=True)
        else:
            with scratch_folder() as folder, Site(folder, DATABASE_URL=url) as site:
                site.python(MIGRATE)
            kept.write_bytes(subprocess.check_output([server.programs / "pg_dump", "--format", "custom", url]))
    return url


def start(site):
    """Start a new site, which then has nothing to migrate."""
    if not site.environment.get("DATABASE_URL"):
        copy_sqlite(site.data_dir / "plagcheck.sqlite3")
    return site.start()
