from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.checks import add_work, check, essay, run_jobs
from tests.support.essays import PLANTED
from webapp.scans.pipeline import state


def names(page):
    return sorted(sorted(pair[side]["name"] for side in "ab") for pair in page["items"])


def test_a_check_is_followed_from_nothing_through_failure_to_its_report(api, assignment):
    path = f"/assignments/{assignment.pk}/check"
    assert api("GET", path) == {"state": "none", "progress": None, "error": "", "report": None}
    assert "no work" in api("POST", path, status=400)["detail"]

    add_work(assignment, {"Ann": essay(1), "Bo": essay(1), "Cy": "Too short."})
    assert api("POST", path, status=202)["progress"] == {"stage": "waiting", "done": 0, "total": 0}
    state.end(assignment.scans.get(), "The disk is full.")
    assert api("GET", path) == {"state": "failed", "progress": None, "error": "The disk is full.", "report": None}

    api("POST", path)
    run_jobs()
    done = api("GET", path)
    totals = [done["report"][f"{name}_count"] for name in ("compared", "not_compared", "flagged")]
    assert (done["state"], totals) == ("done", [2, 1, 1])


def test_having_no_report_does_not_look_like_having_no_pairs(api, assignment):
    a, b = (submission.pk for submission in add_work(assignment, {"Ann": essay(1), "Bo": essay(1)}).values())
    paths = [f"/assignments/{assignment.pk}/{part}" for part in ("pairs", "groups", "report.csv")]
    for path in [*paths, f"/pairs/{a}/{b}", f"/pairs/{a}/{b}/case-file.pdf"]:
        assert "no report" in api("GET", path, status=409)["detail"]


def test_pairs_are_paged_best_first_and_can_be_narrowed(api, assignment, ids):
    path = f"/assignments/{assignment.pk}/pairs"
    flagged, near = api("GET", path), api("GET", f"{path}?show=near")
    assert names(flagged) == PLANTED
    assert not any(pair["flagged"] for pair in near["items"])
    assert api("GET", f"{path}?show=all")["items"] == flagged["items"] + near["items"]
    assert api("GET", f"{path}?limit=2&offset=1") == {"count": 4, "items": flagged["items"][1:3]}
    assert names(api("GET", f"{path}?submission={ids[2]}")) == PLANTED[:1]

    [group] = api("GET", f"/assignments/{assignment.pk}/groups")["items"]
    assert [member["id"] for member in group["members"]] == [ids[3], ids[4], ids[5]]
    assert names(api("GET", f"{path}?group={group['number']}")) == PLANTED[1:]


def test_a_longer_page_takes_no_more_queries(api, assignment, ids):
    def queries(path):
        with CaptureQueriesContext(connection) as made:
            api("GET", f"/assignments/{assignment.pk}/{path}")
        return len(made)

    api("GET", "/me")  # notes the token's use
    assert queries("pairs?limit=1") == queries("pairs")
    assert queries("pairs?show=near&limit=1") == queries("pairs?show=all")  # evidence for these is worked out
    assert queries("submissions?limit=1") == queries("submissions")


def test_a_pairs_offsets_point_at_the_shared_text_whichever_way_it_is_asked_for(api, assignment):
    shared = essay("shared", 140)
    texts = {"Ann": f"😀 {essay(1)}\n\n{shared}", "Bo": f"{shared}\n\n{essay(2)}", "Cy": essay(3), "Di": essay(4)}
    ann, bo, *_ = add_work(assignment, texts).values()
    check(assignment)
    [listed] = api("GET", f"/assignments/{assignment.pk}/pairs")["items"]

    for path in (f"/pairs/{ann.pk}/{bo.pk}", f"/pairs/{bo.pk}/{ann.pk}"):
        pair = api("GET", path)
        [passage] = pair["passages"]
        assert (pair["passages"], pair["reasons"]) == (listed["passages"], listed["reasons"])
        for side in "ab":
            assert pair[side]["text"] == texts[pair[side]["name"]]
            assert pair[side]["text"][passage[f"{side}_start"] : passage[f"{side}_end"]].strip(".") == shared.strip(".")


def test_any_two_submissions_can_be_opened(api, scan, ids):
    scan.pairs.between(ids[1], ids[8]).delete()
    pair = api("GET", f"/pairs/{ids[1]}/{ids[8]}")
    assert (pair["flagged"], pair["passages"], pair["review"]["version"]) == (False, [], 0)
    assert "wording only" in pair["notices"][0]


def test_downloads_are_those_of_the_pages(api, client, teacher, scan, ids):
    client.force_login(teacher)
    for format in ("json", "csv"):
        for query in ("", "?names=hidden"):
            content = api.request("GET", f"/assignments/{scan.assignment_id}/report.{format}{query}").content
            assert content == client.get(reverse("exports:scan", args=[scan.pk, format]) + query).content
            assert (b"Student 1.txt" in content or b"Student 1," in content) == (not query)
    case_file = f"/pairs/{ids[1]}/{ids[2]}/case-file.pdf"
    assert api.request("GET", f"/assignments/{scan.assignment_id}/report.pdf").content.startswith(b"%PDF")
    assert f"copy-for-{ids[2]}" in api.request("GET", f"{case_file}?copy=b")["Content-Disposition"]
    api("GET", f"{case_file}?copy=c", status=422)
    api("GET", f"{case_file}?names=hide", status=422)


def test_work_that_is_removed_or_deleted_leaves_the_report(api, assignment, ids):
    api("PATCH", f"/submissions/{ids[3]}", {"removed": True})
    api("PATCH", f"/submissions/{ids[4]}", {"name": "Mira Okafor"})
    api("DELETE", f"/submissions/{ids[1]}")
    api("GET", f"/assignments/{assignment.pk}/pairs", status=409)
    run_jobs()
    assert names(api("GET", f"/assignments/{assignment.pk}/pairs")) == [["Mira Okafor", "Student 5"]]
