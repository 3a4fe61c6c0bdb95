"""Faults on PostgreSQL, Redis and SMTP, with the site and two workers as separate processes."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
import requests

from tests.support import gates, migrated, servers
from tests.support.essays import PLANTED, class_texts, zipped
from tests.support.site import Site
from tests.support.visitor import Visitor

CLASS = {"class.zip": zipped(class_texts())}
RIGHT = {"state": "done", "compared": 8, "flagged": PLANTED}


@pytest.fixture(scope="module")
def redis():
    with servers.Redis() as server:
        yield server


@pytest.fixture(scope="module")
def smtp():
    with servers.Smtp() as server:
        yield server


@pytest.fixture(scope="module")
def institution(tmp_path_factory, postgres, redis, smtp):
    services = {"DATABASE_URL": migrated.new_postgres(postgres), "REDIS_URL": redis.url, "EMAIL_URL": smtp.url}
    folder = tmp_path_factory.mktemp("institution")
    with Site(folder, PLAGCHECK_WORKERS=0, PLAGCHECK_LEASE_SECONDS=4, **services, **gates.ENVIRONMENT) as site:
        site.start()
        site.spawn("worker", PLAGCHECK_WORKERS="2")
        yield site


@pytest.fixture
def site(institution):
    institution.workers(2)
    yield institution
    institution.wait_for(lambda: not institution.call("rows", "scans.Scan", {"state": "running"}))
    assert "Student" not in institution.log()


@pytest.fixture
def teacher(site):
    return Visitor(site)


@pytest.fixture
def pk(site):
    return site.call("new_assignment")


@pytest.fixture
def hold(site, teacher, pk):
    """Upload the class, and hold the worker that gets to the given step."""
    return partial(gates.held, site, start=lambda: teacher.upload(CLASS, pk))


def emails(smtp, pk):
    return [message for message in smtp.messages if f"/assignments/{pk}/" in message.get_body(["plain"]).get_content()]


def test_a_check_ends_in_a_report_and_an_email(site, teacher, smtp):
    pk = teacher.upload(CLASS)

    assert site.finished(pk) == RIGHT
    assert "Student 1" in teacher.request("GET", f"/assignments/{pk}/").text
    [email] = site.wait_for(lambda: emails(smtp, pk))
    assert email["To"] == "teacher@example.edu"
    assert "Student 1" not in email.get_body(["html"]).get_content()


@pytest.mark.parametrize("step", ["reading", "comparing"])
def test_a_worker_is_killed(site, pk, hold, step):
    with hold(step) as worker:
        os.kill(worker, signal.SIGKILL)

    assert site.finished(pk) == RIGHT
    assert worker not in site.workers(2)


def test_a_worker_freezes_and_wakes_after_another_has_taken_over(site, teacher, pk, hold):
    with hold("comparing") as worker:
        os.kill(worker, signal.SIGSTOP)
        try:
            teacher.upload({"Student 9.txt": class_texts()["Student 8"].encode()}, pk)
            taken_over = site.finished(pk)
        finally:
            os.kill(worker, signal.SIGCONT)

    site.wait_for(lambda: "comparing is no longer wanted" in site.log())
    assert taken_over["flagged"] == [*PLANTED, ["Student 8", "Student 9"]]
    assert site.finished(pk) == taken_over


def test_redis_is_down_for_an_upload_and_restarts_empty(site, teacher, pk, redis):
    redis.stop()
    try:
        teacher.upload(CLASS, pk)
        assert not site.call("broker_answers")
    finally:
        redis.start()

    assert site.finished(pk) == RIGHT
    assert site.call("broker_answers")


def test_postgres_restarts(site, teacher, pk, hold, postgres):
    try:
        with hold("comparing"):
            postgres.stop()
        with pytest.raises(requests.HTTPError, match="503"):
            teacher.request("GET", "/healthz")
        site.wait_for(lambda: "comparing failed" in site.log())
    finally:
        postgres.start()

    assert site.finished(pk) == RIGHT
    assert teacher.request("GET", "/healthz").text == "ok\n"


def test_messages_are_delivered_again_and_again(site, pk, hold):
    with hold("comparing"):
        site.call("wake", 10)
    site.call("wake", 10)

    assert site.finished(pk) == RIGHT
    assert site.call("rows", "mail.Email", {"assignment": pk}) == 1


def test_checks_of_one_assignment_start_at_once(site, pk, hold):
    late = {f"Student {number}.txt": text.encode() for number, text in enumerate(class_texts(seed=1).values(), 11)}
    with hold("comparing"), ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: Visitor(site).upload({name: late[name]}, pk), list(late)[:4]))

    new = [["Student 11", "Student 12"], ["Student 13", "Student 14"]]
    assert site.finished(pk) == {"state": "done", "compared": 12, "flagged": sorted(PLANTED + new)}
    assert site.call("rows", "scans.Scan", {"assignment": pk}) == 1
    assert site.call("rows", "mail.Email", {"assignment": pk}) == 1


@pytest.mark.parametrize("step", ["reading", "comparing"])
def test_an_assignment_is_deleted_during_its_check(site, pk, hold, step):
    dropped = site.log().count("no longer wanted")
    with hold(step):
        site.call("delete", pk)

    site.wait_for(lambda: site.log().count("no longer wanted") > dropped)
    assert site.call("rows", "scans.Scan", {"assignment": pk}) == 0
    assert not [path for path in (site.data_dir / "files" / "assignments" / str(pk)).rglob("*") if path.is_file()]


def test_one_long_step_does_not_hold_up_another_teacher(site, hold):
    with hold("comparing"):
        assert site.finished(Visitor(site, "other@example.edu").upload(CLASS)) == RIGHT


def test_the_mail_server_is_down(site, teacher, pk, smtp):
    smtp.stop()
    try:
        teacher.upload(CLASS, pk)
        assert site.finished(pk) == RIGHT
        site.wait_for(lambda: site.call("rows", "mail.Email", {"assignment": pk, "error__gt": ""}))
    finally:
        smtp.start()
    site.call("retry_emails")

    assert len(site.wait_for(lambda: emails(smtp, pk))) == 1


def test_the_disk_fills_during_an_upload(site, teacher, pk):
    (site.data_dir / "disk.full").touch()
    try:
        with pytest.raises(requests.HTTPError, match="507"):
            teacher.upload(CLASS, pk)
    finally:
        (site.data_dir / "disk.full").unlink()

    teacher.upload(CLASS, pk)
    assert site.finished(pk) == RIGHT


def test_the_deployment_checks_are_clean(site):
    public = Site(site.folder, **site.environment | {"PLAGCHECK_URL": "https://plagcheck.example.edu"})

    result = public.manage("check", "--deploy", "--fail-level", "WARNING")

    assert (result.returncode, result.stdout.strip()) == (0, "System check identified no issues (0 silenced).")
