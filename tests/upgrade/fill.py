"""Fill a site as its users would, and write down what they then see: `python fill.py seen.json`.

This runs on the released code, so every import below is that commit's, however today's modules are arranged.
"""

# ruff: noqa: E402

import gc
import json
import sys
from pathlib import Path

import django.core.management

gc.disable()  # the script is short, and mostly loads
django.setup()
django.core.management.call_command("migrate", verbosity=0)

from django.conf import settings
from django.test import Client

from tests.support.api import Caller
from tests.support.checks import PASSWORD, run_jobs
from tests.support.essays import essay, zipped
from tests.support.uploading import table
from webapp.accounts.models import User
from webapp.courses import sample
from webapp.courses.models import Student
from webapp.review.models import AuditEntry
from webapp.scans import jobs, running
from webapp.scans.models import Job
from webapp.scans.pipeline.state import FUNCTIONS, fail


def new_assignment(api, name, **options):
    return api("POST", "/assignments", {"course": "History", "name": name, "settings": options})["id"]


def essays(api):
    """A copy, a rewording, a source, a template, and files that cannot be compared."""
    pk = new_assignment(api, "Buses", paraphrase=True, shortest_passage=9)
    texts = sample.essays()
    names = [*sample.PLANTED["copy"], *sample.PLANTED["reworded"], "Sofia Marchetti", "Wei Chen", "Nadia Haddad"]
    api.upload(pk, {"handout.txt": sample.handout()}, kind="template")
    api.upload(pk, {"Transport blog.txt": texts["Daniel Osei"]}, kind="source")
    odd = {"Bo Broken.pdf": b"%PDF-1.7 cut short", "Zoë Brief.txt": "Yes, I agree."}
    api.upload(pk, {f"{name}.txt": texts[name] for name in names} | odd)
    return pk


def quiz(api):
    pk = new_assignment(api, "Quiz", paraphrase=False)
    rows = [[f"Pupil {n}", essay((n, "what"), 42), essay((max(n, 3), "why"), 98)] for n in range(1, 7)]
    api.upload(pk, {"answers.csv": table(["Name", "What happened?", "Why?"], *rows)})
    return pk


def decide(api, reviewer, pk):
    first, second, *_ = (
        f"/pairs/{p['a']['id']}/{p['b']['id']}" for p in api("GET", f"/assignments/{pk}/pairs")["items"]
    )
    api("POST", f"{first}/decision", {"version": 0, "decision": "referred", "note": "Word for word, even “naïve”."})
    reviewer("POST", f"{first}/assignee", {"version": 1, "reviewer": reviewer("GET", "/me")["id"]})
    reviewer("POST", f"{first}/outcome", {"version": 2, "outcome": "upheld", "note": "Admitted at the hearing."})
    api("POST", f"{second}/decision", {"version": 0, "decision": "permitted", "note": "They worked together."})


def failed_check(api):
    pk = new_assignment(api, "Failed", paraphrase=False)
    api.upload(pk, {"Cy Cole.txt": essay(1)})
    fail(jobs.claim("released"), running.WORKER_DIED)
    return pk


def leave_waiting(api):
    """A check that waits at each stage. The furthest goes first, and is put aside while the others catch up."""
    waiting, parked, shared = [], [], sample.essays()["Grace Whitfield"][:500]
    for stage, function in reversed(FUNCTIONS.items()):
        pk = new_assignment(api, f"Waiting: {stage}", paraphrase=function.endswith(("embed", "meaning")))
        api.upload(pk, {"class.zip": zipped({"Ann Ash": f"{shared} So I think.", "Ben Birch": f"{shared} I agree."})})
        while (job := jobs.claim("released")).function != function:
            running.perform(job)
        waiting.append(pk)
        parked.append(job)
    for job in parked:
        jobs.put_back(job)
    assert sorted(Job.objects.values_list("function", flat=True)) == sorted(FUNCTIONS.values())
    return waiting


def addresses(api, pk):
    """Those of the API and those of the pages, for an assignment whose check is done."""
    root = f"/assignments/{pk}"
    lists = [f"{root}/submissions?kind={kind}" for kind in ("work", "template", "source")]
    work = [each for path in lists for each in api("GET", path)["items"]]
    pairs = api("GET", f"{root}/pairs?show=all")["items"]
    opened = [p for p in pairs if p["flagged"]] + [p for p in pairs if not p["flagged"]][:1]
    sides = [f"{p['a']['id']}/{p['b']['id']}" for p in opened]
    parts = ("", "/check", "/uploads", "/pairs?show=all", "/groups", "/report.json")
    data = [root + part for part in parts] + lists + [f"/submissions/{each['id']}" for each in work]
    pages = [f"{root}/{part}" for part in ("", "students/", "files/", "materials/", "settings/", "search/?q=buses")]
    pages += [f"/submissions/{each['id']}/" for each in work if each["kind"] == "work"]
    files = [f"/files/{file['id']}" for each in work for file in each["files"]]
    return data + [f"/pairs/{each}" for each in sides], pages + [f"/pairs/{each}/" for each in sides], files


def unlisted_pair(api, pk):
    """Two students whom the report does not pair, so that opening them takes what was kept of the class."""
    listed = [{p["a"]["id"], p["b"]["id"]} for p in api("GET", f"/assignments/{pk}/pairs?show=all")["items"]]
    work = api("GET", f"/assignments/{pk}/submissions")["items"]
    ids = [each["id"] for each in work if each["result"]["status"] == "compared"]
    return next(f"/pairs/{a}/{b}" for a in ids for b in ids if a < b and {a, b} not in listed)


def main():
    settings.ALLOWED_HOSTS.append("testserver")
    teacher = User.objects.create_user("teacher@example.edu", PASSWORD, name="Tess Teacher", role="admin")
    api, reviewer = Caller(teacher), Caller(User.objects.create_user("rae@example.edu", role="reviewer"))
    browser = Client()
    browser.force_login(teacher)
    done = {"essays": essays(api), "quiz": quiz(api)}
    run_jobs()
    decide(api, reviewer, done["essays"])
    seen = {"token": api.token, **done, "failed": failed_check(api), "waiting": leave_waiting(api)}
    seen |= {"api": {}, "files": {}, "pages": [f"/assignments/{seen['failed']}/"]}

    for pk in done.values():
        data, pages, files = addresses(api, pk)
        seen["api"] |= {path: api("GET", path) for path in data}
        seen["files"] |= {path: api.request("GET", path).getvalue().hex() for path in files}
        seen["pages"] += pages
    others = "/me", "/courses", "/assignments", "/reviewers", f"/assignments/{seen['failed']}/check"
    seen["api"] |= {path: api("GET", path) for path in others}
    path = unlisted_pair(api, done["essays"])
    seen["unlisted"] = [path, api("GET", path)]
    seen["student"] = Student.objects.get(name="Amara Nwosu").pk
    seen["export"] = browser.get(f"/review/students/{seen['student']}/export/").getvalue().hex()
    emails = [f"/outbox/{pk}/" for pk in teacher.emails.values_list("pk", flat=True)]
    seen["emails"] = {path: browser.get(path).text for path in emails}
    log = [f"/review/audit/?before={pk + 1}" for pk in range(AuditEntry.objects.last().pk, 0, -50)]
    seen["audit"] = {path: browser.get(path).text for path in log}
    Path(sys.argv[1]).write_text(json.dumps(seen))


if __name__ == "__main__":
    main()
