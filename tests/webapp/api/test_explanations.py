"""Likeness that something explains: partners, reference answers and one outside origin."""

from tests.support.api import Caller
from tests.support.checks import add_work, check, essay, run_jobs
from tests.support.essays import stock_essay

BOTS = {f"Bot {number}": stock_essay(number) for number in range(6)}
HONEST = {f"Honest {number}": essay(number) for number in range(8)}


def flagged(api, assignment):
    run_jobs()
    return [
        (pair["a"]["name"], pair["b"]["name"]) for pair in api("GET", f"/assignments/{assignment.pk}/pairs")["items"]
    ]


def test_partners_are_not_flagged_until_their_team_is_dissolved(api, assignment):
    add_work(assignment, {"Ann Lee": essay("a"), "Bo Chen": essay("a"), "Cy Diaz": essay("c"), "Di Eze": essay("c")})
    path = f"/assignments/{assignment.pk}/partners"
    api("POST", path, {"text": "Nobody Here, Nor Here"}, 400)

    declared = api("POST", path, {"text": "Ann Lee, Bo Chen, Zed Moss\nCy Diaz, Di Eze", "share": "everything"})
    first, second = declared["teams"]
    assert ([each["name"] for each in first["members"]], first["share"]) == (["Ann Lee", "Bo Chen"], "everything")
    assert (declared["unknown"], flagged(api, assignment)) == (["Zed Moss"], [])

    api("DELETE", f"{path}/{first['number']}", status=204)
    assert (api("GET", path)["items"], flagged(api, assignment)) == ([second], [("Ann Lee", "Bo Chen")])
    api("DELETE", path, status=204)
    assert (api("GET", path)["count"], len(flagged(api, assignment))) == (0, 2)


def test_reference_answers_stop_their_wording_from_counting(api, assignment):
    add_work(assignment, {name: BOTS[name] for name in ("Bot 0", "Bot 1")} | HONEST)
    check(assignment)
    assert flagged(api, assignment) == [("Bot 0", "Bot 1")]

    api("POST", f"/assignments/{assignment.pk}/texts", {"kind": "reference", "text": BOTS["Bot 2"]}, 201)
    api.upload(assignment.pk, {"answer.txt": BOTS["Bot 3"]}, kind="reference")
    assert flagged(api, assignment) == []
    assert api("GET", f"/assignments/{assignment.pk}/submissions?kind=reference")["count"] == 2


def test_an_alike_group_enters_the_queue_only_when_referred(api, assignment, reviewer):
    work = add_work(assignment, BOTS | HONEST)
    check(assignment)
    path, queue = f"/assignments/{assignment.pk}/alike-groups", Caller(reviewer)
    [group] = api("GET", path)["items"]
    assert [each["name"] for each in group["members"]] == list(BOTS)
    assert group["phrases"][0]["used_by"] > 1

    chosen = [each["id"] for each in group["members"][:3]]
    api("POST", f"{path}/referral", {"members": chosen[:1]}, 400)
    api("POST", f"{path}/referral", {"members": [*chosen, work["Honest 0"].pk]}, 409)
    assert queue("GET", "/queue")["count"] == 0
    api("POST", f"{path}/referral", {"members": chosen, "note": "Could not explain it."}, 204)
    assert {pair[side]["id"] for pair in queue("GET", "/queue")["items"] for side in "ab"} == set(chosen)


def test_a_groups_shared_text_can_be_kept_as_a_source(api, assignment):
    shared = essay("shared", 140)
    add_work(assignment, {name: f"{essay(name)}\n\n{shared}" for name in ("Ann", "Bo", "Cy")} | HONEST)
    check(assignment)
    [group] = api("GET", f"/assignments/{assignment.pk}/groups")["items"]

    api("POST", f"/assignments/{assignment.pk}/texts", {"kind": "source", "name": "Site", "text": group["shared_text"]})
    assert sorted(flagged(api, assignment)) == [("Ann", "Site"), ("Bo", "Site"), ("Cy", "Site")]
