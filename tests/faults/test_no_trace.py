"""A site loses power at every stage at once. After a restart and an erasure, nothing of the student is on the disk."""

import random
import threading
from contextlib import ExitStack, suppress

import requests

from tests.support import erasure, gates, migrated
from tests.support.capped import CappedSite
from tests.support.essays import class_texts, essay, zipped
from tests.support.remote_api import RemoteCaller, token_for

CLASS = zipped(class_texts() | {erasure.NAME: f"By {erasure.NAME}. {erasure.PHRASE}\n\n{essay(9)}"})
TABLE = erasure.answers([erasure.NAME, "Ann Lee", "Bo Chen"], 1).encode()
SPOOLED = CLASS + random.Random(1).randbytes(3 * 2**20)  # Django keeps a smaller upload in memory


def holding_traces(folder):
    """By the first part of their path. The log is outside the data folder, but must hold none either."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "reserve")
    return {path.relative_to(folder).parts[0] for path in files if erasure.traces_in(path.read_bytes())}


def test_no_trace_is_left_by_a_kill_at_any_stage(tmp_path):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.support.killable_settings", "PLAGCHECK_WORKERS": 2}
    (tmp_path / "backups").mkdir()
    with CappedSite(tmp_path, **settings) as site:
        api = RemoteCaller(migrated.start(site), token_for(site, "admin"))
        checks = []

        def check(name, content):
            return lambda: checks.append(api.new_check({name: content}))

        def upload_in_vain():
            with suppress(requests.ConnectionError):
                api.new_check({"class.zip": SPOOLED})

        def cut_power_during(**stages):
            with ExitStack() as holds:
                for stage, start in stages.items():
                    holds.enter_context(gates.held(site, stage, start))
                site.cut_power()

        cut_power_during(
            reading=check("class.zip", CLASS),
            unpacking=check("class.zip", CLASS),
            receiving=threading.Thread(target=upload_in_vain).start,
            backup=lambda: site.spawn("backup", tmp_path / "backups"),
        )
        assert holding_traces(tmp_path) == {"backups", "data", "tmp"}
        site.start()
        assert [api.finished(pk)["state"] for pk in checks] == ["done"] * 2
        cut_power_during(comparing=check("class.zip", CLASS), filing=check("answers.csv", TABLE))
        site.start()
        assert [api.finished(pk)["state"] for pk in checks] == ["done"] * 4

        # An erasure asks for this first, since an unfinished upload may hold the student's work.
        [unfinished] = api("GET", f"/assignments/{checks[1] + 1}/uploads")["items"]
        api("DELETE", f"/uploads/{unfinished['id']}")
        site.python(ERASE)
        site.wait_for(lambda: not site.call("rows", "courses.PendingDeletion", {}))

        assert holding_traces(tmp_path) == set()
        assert [api.finished(pk)["state"] for pk in checks] == ["done"] * 4
        assert site.call("rows", "courses.Submission", {}) == 3 * 8 + 2


ERASE = """
from tests.support import erasure as known
for student in known.Student.objects.filter(name=known.NAME):
    known.erasure.erase_student(known.User.objects.get(role="admin"), student)
"""
