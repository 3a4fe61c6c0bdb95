"""`serve` as `make run` starts it: SQLite, the embedded broker and a supervised worker."""

import signal
import subprocess

import pytest
import requests

from tests.support import gates
from tests.support.essays import PLANTED, class_texts, zipped
from tests.support.servers import listening
from tests.support.site import Site
from tests.support.visitor import Visitor

CLASS = {"class.zip": zipped(class_texts())}
RIGHT = {"state": "done", "compared": 8, "flagged": PLANTED}


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.fixture
def site(tmp_path_factory):
    """With the real settings, and no database yet."""
    with Site(tmp_path_factory.mktemp("first")) as site:
        yield site.start()


def test_a_first_start_leads_to_the_first_admin(site, tmp_path):
    assert requests.get(f"{site.url}/healthz").text == "ok\n"
    assert "/accounts/" in requests.get(site.url).url
    assert 'type="password"' in requests.get(site.setup_link).text
    assert requests.get(f"{site.url}/static/plagcheck.css").ok

    assert site.call("broker_answers")
    polling = "from webapp import celery_app; print(celery_app.connection().transport.polling_interval)"
    assert float(site.python(polling)) == 0.1  # kombu's own would start every check up to a second late

    assert "already running on the data folder" in Site(site.folder).manage("serve").stderr
    assert "Cannot listen on" in Site(tmp_path, PORT=site.port).manage("serve").stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stop_during_a_check_leaves_no_process_and_loses_nothing(start_site, how):
    site = start_site(PLAGCHECK_LEASE_SECONDS=60, **gates.ENVIRONMENT)
    teacher, pk = Visitor(site), site.call("new_assignment")
    teacher.upload(CLASS, pk)
    site.finished(pk)
    site.call("refer_all", pk)

    with gates.held(site, "reading", lambda: teacher.upload({"Student 9.txt": b"Too short"}, pk)) as worker:
        site.process.send_signal(how)
        assert site.process.wait(60) == (0 if how == signal.SIGINT else -how)
        site.wait_for(lambda: not alive(worker))
    assert not listening(site.port)
    site.start()

    assert site.finished(pk) == RIGHT
    assert site.call("rows", "scans.Result", {"status": "too short"}) == 1
    assert site.call("rows", "review.Case", {"decision": "referred"}) == len(PLANTED)
    assert "Student 9" in teacher.request("GET", f"/assignments/{pk}/files/").text  # still signed in
    [worker] = site.workers(1)
    assert (site.stop(), alive(worker)) == (0, False)


def test_a_step_that_hangs_fails_visibly_and_can_be_retried(start_site):
    site = start_site(PLAGCHECK_JOB_SECONDS=6, PLAGCHECK_LEASE_SECONDS=5, **gates.ENVIRONMENT)
    pk = site.call("new_assignment")

    with gates.held(site, "comparing", lambda: Visitor(site).upload(CLASS, pk)):
        assert site.finished(pk)["state"] == "failed"
    site.call("start_check", pk)

    assert site.finished(pk) == RIGHT


def test_files_can_live_in_s3(start_site, s3):
    site = start_site(**s3.environment)
    teacher, pk = Visitor(site), site.call("new_assignment")
    teacher.upload(CLASS, pk)

    assert site.finished(pk) == RIGHT
    assert teacher.request("GET", "/documents/1/").text in class_texts().values()
    assert (len(s3.keys()), (site.data_dir / "files").exists()) == (8, False)
    site.call("delete", pk)
    assert s3.keys() == []
