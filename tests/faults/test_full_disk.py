"""SQLite on a disk that is really full: a small one in memory, which only the site's own processes can see."""

import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import migrated
from tests.support.capped import CappedSite
from tests.support.essays import class_texts, zipped
from tests.support.remote_api import PRINT_TOKEN, RemoteCaller
from tests.support.servers import program
from tests.support.site import ROOT

CLASS = {"class.zip": zipped(class_texts())}
TOKEN = PRINT_TOKEN.format(role="teacher")


def fill(path):
    with pytest.raises(OSError) as full, path.open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(2**20))
    assert full.value.errno == errno.ENOSPC


def test_a_wholly_full_disk_is_named_and_deleting_frees_room(tmp_path):
    own_mounts = [program("unshare"), "--map-root-user", "--mount"]
    if subprocess.run([*own_mounts, "true"], capture_output=True).returncode:
        pytest.skip("this user may not make namespaces")
    (tmp_path / "data").mkdir()
    migrated.copy_sqlite(tmp_path / "plagcheck.sqlite3")
    script = 'cd "$0" && mount -t tmpfs -o size=160m none data && cp plagcheck.sqlite3 data && exec "$@"'
    mount = ["sh", "-c", script, tmp_path]
    with CappedSite(tmp_path, prefix=own_mounts + mount) as site:
        pid = site.start().process.pid
        disk = Path(f"/proc/{pid}/root{site.data_dir}")
        inside = ["nsenter", f"--target={pid}", "--user", "--mount", "--preserve-credentials"]
        shell = [*inside, sys.executable, ROOT / "manage.py", "shell", "--no-imports", "-c", TOKEN]
        api = RemoteCaller(site, subprocess.check_output(shell, env=site.environment, text=True).strip())
        old, kept = api.new_check(CLASS), api.new_check(CLASS)
        assert [api.finished(pk)["state"] for pk in (old, kept)] == ["done"] * 2

        fill(disk / "filler")
        refusal = api.request("POST", f"/assignments/{kept}/uploads", files={"files": ("Late.txt", "Some words")})
        assert (refusal.status_code, "no room left" in refusal.json()["detail"]) == (507, True)
        assert api("GET", f"/assignments/{kept}/pairs")["items"]
        assert api.request("DELETE", f"/assignments/{old}").status_code == 204
        assert not (disk / "files" / "assignments" / str(old)).exists()

        fill(disk / "filler")  # something else has taken the reserve too
        refusal = api.request("POST", "/assignments", data=json.dumps({"course": "History", "name": "x" * 200}))
        assert (refusal.status_code, "no room left" in refusal.json()["detail"]) == (507, True)

        (disk / "filler").unlink()
        assert api.finished(api.new_check(CLASS))["state"] == "done"
        assert (disk / "reserve").exists()
