"""No input gives a server error, on either database. FUZZ_EXAMPLES and FUZZ_SEED make a longer or another run."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import migrated
from tests.support.essays import class_texts, zipped
from tests.support.remote_api import RemoteCaller, token_for

AWKWARD = ["\0", "a\0b", "\ud800", "a\udfff", "x" * 6000, "", 2**31, 2**53 - 1, 2**63, -(2**63) - 1, 10**400, 1e308]
BODIES = [
    ("POST", "/courses", {"name": "Law"}),
    ("POST", "/courses/1/teachers", {"email": "a@example.edu"}),
    ("PATCH", "/courses/1", {"name": "Law"}),
    ("POST", "/assignments", {"course": "Law", "name": "Brief"}),
    ("PATCH", "/assignments/1", {"name": "Brief", "earlier": []}),
    ("POST", "/assignments/1/texts", {"kind": "source", "name": "Notes", "text": "Some notes."}),
    ("POST", "/uploads/1/choice", {"choice": "Essay"}),
    ("PATCH", "/submissions/1", {"name": "Ann"}),
    ("POST", "/submissions/1/merge", {"others": []}),
    ("POST", "/submissions/1/split", {"files": [1], "name": "Ann"}),
    ("POST", "/assignments/1/partners", {"text": ""}),
    ("POST", "/assignments/1/search", {"query": "words", "limit": 1}),
    ("POST", "/assignments/1/alike-groups/referral", {"members": [1, 2], "note": "Seen."}),
    ("POST", "/pairs/1/2/decision", {"version": 0, "decision": "open", "note": "Seen."}),
    ("POST", "/pairs/1/2/assignee", {"version": 0, "reviewer": None}),
]
QUERIES = ["/assignments?course=", "/queue?course=", "/queue?assignee=", "/courses?offset=", "/files/", "/pairs/1/"]
QUERIES += [f"/assignments/1/pairs?{name}=" for name in ("group", "submission", "decision", "limit")]
QUERIES += ["/assignments/1/submissions?q="]

# Real ids most of the time, since random ones only ever reach "not found".
CONFIG = """
[dictionaries.first]
values = [1]
[dictionaries.second]
values = [2, 3, 8]
[parameters]
"path.id" = { dictionary = "first", probability = 0.9 }
"path.a" = { dictionary = "first", probability = 0.9 }
"path.b" = { dictionary = "second", probability = 0.9 }
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def remote(request, start_site):
    database = migrated.new_postgres(request.getfixturevalue("postgres")) if request.param == "postgresql" else ""
    site = start_site(DATABASE_URL=database)
    remote = RemoteCaller(site, token_for(site, "admin"))
    assert remote.finished(remote.new_check({"class.zip": zipped(class_texts())}))["state"] == "done"
    return remote


def awkward_requests():
    for value in AWKWARD:
        for method, path, body in BODIES:
            for field in body:
                yield (
                    method,
                    path,
                    {"data": json.dumps(body | {field: [value] if isinstance(body[field], list) else value})},
                )
        raw = str(value).encode(errors="surrogatepass")
        for path in QUERIES:
            yield "GET", path + "".join(f"%{byte:02X}" for byte in raw), {}
        for field in ("paths", "submission"):
            yield "POST", "/assignments/1/uploads", {"files": {"files": ("a.txt", b"text")}, "data": {field: raw}}
        yield "DELETE", "/assignments/1/partners/" + "".join(f"%{byte:02X}" for byte in raw), {}
        yield "POST", "/assignments/1/uploads", {"files": {"files": (raw[:300].decode("latin-1"), raw)}}


def schemathesis(remote, folder, *options):
    (folder / "schemathesis.toml").write_text(CONFIG)
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{remote.site.url}/api/openapi.json"),
        *("--header", f"Authorization: Bearer {remote.token}", "--generation-database", "none", "--no-color"),
        *(
            "--checks",
            "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance",
        ),
        *("--max-examples", os.environ.get("FUZZ_EXAMPLES", "4"), "--seed", os.environ.get("FUZZ_SEED", "1")),
        *("--suppress-health-check", "all", "--request-timeout", "120", *options),
    ]
    run = subprocess.run(command, cwd=folder, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)
    print(run.stdout)
    assert run.returncode == 0, run.stderr + remote.site.log()


def test_no_input_gives_a_server_error(remote, tmp_path):
    for method, path, options in awkward_requests():
        assert remote.request(method, path, **options).status_code < 500, (path, options, remote.site.log())
    assert remote.finished(1)["state"] == "done"

    if "FUZZ_EXAMPLES" in os.environ:  # deleting last, so that the rest have something to work on
        schemathesis(remote, tmp_path, "--phases", "coverage,fuzzing", "--exclude-method", "DELETE")
        schemathesis(remote, tmp_path)
    else:
        schemathesis(remote, tmp_path, "--phases", "fuzzing")
    assert "Traceback" not in remote.site.log()
