"""A site on PostgreSQL, with Redis and SMTP over TLS and behind passwords, and its files in S3."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import kombu
import pytest
from kombu.exceptions import OperationalError

from tests.support import erasure, migrated, servers, tls
from tests.support.capped import CappedSite
from tests.support.essays import class_texts, essay, zipped
from tests.support.remote_api import RemoteCaller, token_for
from webapp.environment import with_verified_tls


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return tls.Authority(tmp_path_factory.mktemp("tls"))


@pytest.fixture(scope="module")
def running(tmp_path_factory, postgres, authority):
    certificate = authority.issue("127.0.0.1")
    with ExitStack() as stack:
        redis, smtp, s3 = map(stack.enter_context, (tls.TlsRedis(certificate), tls.TlsSmtp(certificate), servers.S3()))
        services = {"DATABASE_URL": migrated.new_postgres(postgres), "REDIS_URL": redis.url, "EMAIL_URL": smtp.url}
        folder = tmp_path_factory.mktemp("secure")
        site = stack.enter_context(CappedSite(folder, SSL_CERT_FILE=authority.file, **services, **s3.environment))
        yield SimpleNamespace(site=site.start(), smtp=smtp, s3=s3, api=RemoteCaller(site, token_for(site, "admin")))


def test_a_check_is_reported_by_email_and_an_erasure_empties_the_bucket_of_that_student(running):
    site, api, s3 = running.site, running.api, running.s3

    def traces():
        objects = (s3.client.get_object(Bucket=s3.bucket, Key=key)["Body"].read() for key in s3.keys())  # noqa: SIM118
        return [trace for content in objects for trace in erasure.traces_in(content)]

    pk = api.new_check({"class.zip": zipped(class_texts() | {erasure.NAME: f"{erasure.PHRASE} {essay(9)}"})})
    assert api.finished(pk)["state"] == "done"
    assert site.wait_for(lambda: running.smtp.messages)[0]["To"] == "admin@example.edu"
    s3.client.put_object(Bucket=s3.bucket, Key=f"assignments/{pk}/left-by-a-kill", Body=erasure.NAME.encode())
    assert b"xylograph" in traces()

    site.python("from tests.support import erasure; erasure.erase()")

    site.wait_for(lambda: not site.call("rows", "courses.PendingDeletion", {}))
    assert (traces(), len(s3.keys())) == ([], 8)


def test_another_s3_service_is_sent_no_checksum_that_it_may_refuse(running):
    sent = running.site.python("""
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage as storage
events = storage.connection.meta.client.meta.events
events.register("before-send.s3.PutObject", lambda request, **_: print(list(request.headers)))
storage.delete(storage.save("probe", ContentFile(b"words")))""")
    assert "authorization" in sent.lower()
    assert "checksum" not in sent.lower()


@pytest.mark.parametrize(("name", "trusted"), [("127.0.0.1", False), ("another.example", True)])
def test_redis_gets_no_password_unless_its_certificate_is_right(authority, name, trusted):
    with tls.TlsRedis(authority.issue(name)) as redis:
        url = redis.url + (f"?ssl_ca_certs={authority.file}" if trusted else "")
        with kombu.Connection(with_verified_tls(url)) as broker, pytest.raises(OperationalError, match="VERIFY_FAILED"):
            broker.ensure_connection(max_retries=0)
        with kombu.Connection(with_verified_tls(f"{redis.url}?ssl_cert_reqs=none")) as broker:
            assert broker.default_channel.client.ping()


def test_changing_a_submission_while_its_pair_is_decided_is_never_a_fault(running):
    api = running.api
    pk = api.new_check({"class.zip": zipped({f"Student {number}": essay(number // 2) for number in range(40)})})
    api.finished(pk)
    pairs = [pair for pair in api("GET", f"/assignments/{pk}/pairs?flagged=true")["items"] if pair["flagged"]]
    assert len(pairs) == 20

    def status(method, path, body=None):
        return api.request(method, path, json=body).status_code

    with ThreadPoolExecutor(3) as pool:
        for pair in pairs:
            a, b = pair["a"]["id"], pair["b"]["id"]
            decided = pool.submit(status, "POST", f"/pairs/{a}/{b}/decision", {"version": 0, "decision": "referred"})
            renamed = pool.submit(status, "PATCH", f"/submissions/{a}", {"name": f"Somebody {a}"})
            deleted = pool.submit(status, "DELETE", f"/submissions/{a}")
            assert decided.result() in (200, 404, 409), running.site.log()
            assert {renamed.result(), deleted.result()} <= {204, 404, 409}, running.site.log()


def test_the_api_answers_in_json_while_the_database_is_down(running, postgres):
    postgres.stop()
    try:
        answer = running.api.request("GET", "/courses")
    finally:
        postgres.start()
    assert (answer.status_code, "database does not answer" in answer.json()["detail"]) == (503, True)
    assert running.api("GET", "/courses")["items"]
