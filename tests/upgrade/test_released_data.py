"""What users stored with the first release opens whole. fill.py has what they stored.

The checks go through the API, pages and exports, so they hold however the models change.
"""

import io
import json
import re
from zipfile import ZipFile

import lxml.html
import pytest

from tests.support.model import needs_model
from tests.support.visitor import Visitor
from webapp.courses import sample

pytestmark = needs_model

# Prints what comes of trying to change each table of the audit log.
TAMPERING = """
from django.db import DatabaseError, connection
for table in connection.introspection.table_names():
    for statement in (f"UPDATE {table} SET id = id", f"DELETE FROM {table}") if "audit" in table else ():
        try:
            connection.cursor().execute(statement)
            print("Allowed:", statement)
        except DatabaseError as error:
            print(str(error).splitlines()[0])
"""


def differences(before, now, path=""):
    """Where `now` has lost or changed something. It may have more fields."""
    if isinstance(before, dict) and isinstance(now, dict):
        for key in before:
            yield from differences(before[key], now.get(key, "(missing)"), f"{path} {key}")
    elif isinstance(before, list) and isinstance(now, list) and len(before) == len(now):
        for index, (was, is_now) in enumerate(zip(before, now, strict=True)):
            yield from differences(was, is_now, f"{path}[{index}]")
    elif path.endswith(" error"):  # it is put into sentences when it is shown, so only its words must last
        yield from differences(*(re.findall(r"\w+", text.lower()) for text in (before, now)), f"{path}'s words")
    # A blank line has taken the place of the character that parted answers, so offsets still hold.
    elif now != (before.replace("\n\x1e\n", "\n\n\n") if isinstance(before, str) else before):
        yield f"{path}: {before!r:.300} became {now!r:.300}"


def texts(page, xpath):
    return [" ".join(element.text_content().split()) for element in lxml.html.fromstring(page).xpath(xpath)]


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name != "README.txt"}


def flags(pairs):
    """The names in each flagged pair, and the kinds of its passages."""
    return {
        frozenset((pair["a"]["name"], pair["b"]["name"])): {passage["kind"] for passage in pair["passages"]}
        for pair in pairs["items"]
        if pair["flagged"]
    }


def test_released_data_opens_whole(old, upgraded, subtests):
    """One test, because the order matters: reading adds to the audit log, and late work replaces a report."""
    teacher = Visitor(upgraded)  # signs in with the old password
    for check in (
        the_old_site_had_one_of_everything,
        a_students_export_is_the_same,
        the_api_gives_the_same_answers,
        a_pair_outside_the_report_opens,
        pages_and_downloads_open,
        emails_and_the_audit_log_are_kept,
        an_outcome_is_still_the_pairs,
        waiting_checks_finish,
        late_work_keeps_decisions_and_embeddings,
    ):
        with subtests.test(check.__name__):
            check(old.seen, upgraded, teacher)
    assert "Traceback" not in upgraded.log()


def the_old_site_had_one_of_everything(seen, site, teacher):
    root = f"/assignments/{seen['essays']}"
    report = seen["api"][f"{root}/check"]["report"]
    assert [report[f"{what}_count"] for what in ("template", "source", "unread", "not_compared")] == [1, 1, 1, 2]
    pairs = seen["api"][f"{root}/pairs?show=all"]
    assert "paraphrase" in flags(pairs)[frozenset(sample.PLANTED["reworded"])]
    assert {pair["flagged"] for pair in pairs["items"]} == {True, False}
    assert any(pair["flagged"] and pair["b"]["is_source"] for pair in pairs["items"])
    assert [pair["review"]["outcome"] for pair in pairs["items"]].count("upheld") == 1
    assert seen["api"][f"/assignments/{seen['quiz']}/groups"]["count"] == 1
    assert seen["api"][f"/assignments/{seen['failed']}/check"]["error"]
    assert len(seen["waiting"]) == 5 and seen["files"] and seen["emails"] and seen["audit"]


def a_students_export_is_the_same(seen, site, teacher):
    before = unzipped(bytes.fromhex(seen["export"]))
    now = unzipped(teacher.request("GET", f"/review/students/{seen['student']}/export/").content)
    for files in (before, now):
        files["data.json"] = json.loads(files["data.json"])
    now["data.json"]["submissions"][0]["audit_log"].pop()  # this very export
    assert list(differences(before, now)) == []


def the_api_gives_the_same_answers(seen, site, teacher):
    assert list(differences(seen["api"], {path: site.api("GET", path) for path in seen["api"]})) == []
    assert {path: site.api.request("GET", path).content.hex() for path in seen["files"]} == seen["files"]


def a_pair_outside_the_report_opens(seen, site, teacher):
    path, before = seen["unlisted"]
    now = site.api("GET", path)
    # Its score was never stored, and follows today's method.
    assert list(differences({key: before[key] for key in ("a", "b", "flagged", "review")}, now)) == []
    assert now["cosine"] == pytest.approx(before["cosine"], abs=1e-3)
    assert before["a"]["name"] in teacher.request("GET", f"{path}/").text


def pages_and_downloads_open(seen, site, teacher):
    pages = "".join(teacher.request("GET", path).text for path in [*seen["pages"], "/", "/review/", "/review/system/"])
    for words in ("Word for word, even “naïve”.", "Admitted at the hearing.", "They worked together.", "Bo Broken"):
        assert words in pages
    assert "Pupil 3" in site.api.request("GET", f"/assignments/{seen['quiz']}/report.csv").text
    pair = seen["api"][f"/assignments/{seen['essays']}/pairs?show=all"]["items"][0]
    case_file = site.api.request("GET", f"/pairs/{pair['a']['id']}/{pair['b']['id']}/case-file.pdf")
    assert case_file.content.startswith(b"%PDF")


def emails_and_the_audit_log_are_kept(seen, site, teacher):
    for pages, xpath in ((seen["emails"], "//h1"), (seen["audit"], "//tbody/tr")):
        for path, page in pages.items():
            assert texts(teacher.request("GET", path).text, xpath) == texts(page, xpath) != []
    assert site.python(TAMPERING).splitlines() == ["The audit log is append-only."] * 4


def an_outcome_is_still_the_pairs(seen, site, teacher):
    pairs = site.api("GET", f"/assignments/{seen['essays']}/pairs?show=all")["items"]
    [closed] = [pair for pair in pairs if pair["review"]["students"]]
    students = closed["review"]["students"]
    assert closed["review"]["outcome"] == "upheld"
    assert {each["submission_id"] for each in students} == {closed[s]["id"] for s in "ab" if not closed[s]["is_source"]}
    assert {(each["outcome"], each["for_the_pair"]) for each in students} == {("upheld", True)}
    assert (
        "Upheld, for the pair"
        in teacher.request("GET", f"/review/students/{students[0]['student']['id']}/history/").text
    )


def waiting_checks_finish(seen, site, teacher):
    for pk in seen["waiting"]:
        check = site.api.finished(pk)
        assert (check["state"], check["error"]) == ("done", "")
        assert check["report"]["paraphrase_checked"] == site.api("GET", f"/assignments/{pk}")["settings"]["paraphrase"]
        assert set(flags(site.api("GET", f"/assignments/{pk}/pairs"))) == {frozenset(("Ann Ash", "Ben Birch"))}


def late_work_keeps_decisions_and_embeddings(seen, site, teacher):
    root, late = f"/assignments/{seen['essays']}", sample.essays()["Yusuf Demir"][:500]
    site.api("POST", f"{root}/uploads", files={"files": ("Yusuf Demir.txt", late)})
    assert site.api.finished(seen["essays"])["report"]["paraphrase_checked"]
    before, now = seen["api"][f"{root}/pairs?show=all"], site.api("GET", f"{root}/pairs")
    assert flags(now) == flags(before)
    for pair in before["items"][:2]:
        path = f"/pairs/{pair['a']['id']}/{pair['b']['id']}"
        assert list(differences(seen["api"][path]["review"], site.api("GET", path)["review"])) == []

    embedded = (site.data_dir / "embedded.txt").read_text(encoding="utf-8").splitlines()
    kept = [answer["text"] for answer in seen["api"].values() if answer.get("kind") in ("work", "source")]
    earlier = " ".join(" ".join(kept).split())  # a template has no stored embedding
    assert kept and any(sentence in late for sentence in embedded)
    assert [sentence for sentence in embedded if sentence in earlier] == []
