"""Sites that the released code filled, and today's code serves."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.remote_api import RemoteCaller
from tests.support.site import ROOT, Site

RELEASE = "d56c424"
ADDRESS = "http://127.0.0.1:8000"  # only for the links in answers, which are then the same on every port


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, timeout=300, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def new_site(folder, postgres):
    database = {"DATABASE_URL": postgres.new_database()} if postgres else {}
    return Site(folder, paraphrase=True, PLAGCHECK_URL=ADDRESS, **database)


@pytest.fixture(scope="module")
def released_code(tmp_path_factory):
    """It comes from git, so a shallow clone will not do."""
    folder = tmp_path_factory.mktemp("released")
    run("tar", "--extract", "--directory", folder, input=run("git", "archive", RELEASE, cwd=ROOT))
    return folder


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def old(request, released_code, tmp_path_factory):
    """A stopped site with its `backup`, and what its users had `seen`."""
    postgres = request.getfixturevalue("postgres") if request.param == "postgresql" else None
    site = new_site(tmp_path_factory.mktemp("old"), postgres)
    released = {"cwd": released_code, "env": site.environment | {"PYTHONPATH": str(released_code)}}
    run(sys.executable, Path(__file__).with_name("fill.py"), site.folder / "seen.json", **released)
    site.postgres, site.seen = postgres, json.loads((site.folder / "seen.json").read_text())
    site.backup = site.folder / "backup"
    if postgres:  # as docs/deployment.md says: a dump, and a copy of the files
        shutil.copytree(site.data_dir / "files", site.backup / "files")
        dump = run(postgres.programs / "pg_dump", "--format", "custom", site.environment["DATABASE_URL"])
        (site.backup / "dump").write_bytes(dump)
    else:
        run(sys.executable, "manage.py", "backup", site.backup, **released)
    return site


def restored(old, folder):
    site = new_site(folder, old.postgres)
    if old.postgres:
        shutil.copytree(old.backup / "files", site.data_dir / "files")
        database = site.environment["DATABASE_URL"]
        run(old.postgres.programs / "pg_restore", "--exit-on-error", "--dbname", database, old.backup / "dump")
    else:
        run(sys.executable, ROOT / "manage.py", "restore", old.backup, env=site.environment)
    return site


@pytest.fixture(scope="module", params=["in place", "from a backup"])
def upgraded(request, old, tmp_path_factory):
    """Running, with an `api` that uses the old token."""
    with old if request.param == "in place" else restored(old, tmp_path_factory.mktemp("restored")) as site:
        site.environment |= {"DJANGO_SETTINGS_MODULE": "tests.upgrade.settings", "PYTHONPATH": str(ROOT)}
        site.api = RemoteCaller(site.start(), old.seen["token"])
        yield site
