from django.urls import reverse

from tests.support.api import Caller
from webapp.audit.models import Action, AuditEntry
from webapp.review.models import Case


def test_a_decision_is_recorded_with_its_note_and_in_the_audit_log(api, teacher, assignment, ids):
    body = {"version": 0, "decision": "permitted", "note": "Lab partners."}
    saved = api("POST", f"/pairs/{ids[2]}/{ids[1]}/decision", body)

    assert (saved["version"], saved["decision"]) == (1, "permitted")
    assert [(event["actor"]["id"], event["note"]) for event in saved["history"]] == [(teacher.pk, "Lab partners.")]
    assert AuditEntry.objects.get(action=Action.DECISION).actor == teacher
    [listed] = api("GET", f"/assignments/{assignment.pk}/pairs?decision=permitted")["items"]
    assert listed["review"]["version"] == 1


def test_a_decision_made_on_the_page_meanwhile_is_not_overwritten(api, client, colleague, ids):
    client.force_login(colleague)
    client.post(reverse("review:pair", args=[ids[1], ids[2]]), {"version": 0, "action": "decide:referred"})
    path = f"/pairs/{ids[1]}/{ids[2]}"

    assert "Col Colleague" in api("POST", f"{path}/decision", {"version": 0, "decision": "no_concern"}, 409)["detail"]
    assert api("POST", f"{path}/decision", {"decision": "no_concern"}, 422)["detail"] == "version: Field required."
    assert api("GET", path)["review"]["decision"] == "referred"


def test_a_refused_decision_does_not_show_an_honest_pair_to_reviewers(api, reviewer, ids):
    api("POST", f"/pairs/{ids[7]}/{ids[8]}/decision", {"version": 5, "decision": "referred"}, 409)
    Caller(reviewer)("GET", f"/pairs/{ids[7]}/{ids[8]}", status=404)


def test_a_group_is_decided_whole_or_not_at_all(api, assignment, ids):
    path = f"/assignments/{assignment.pk}/decisions"
    pairs = [{"a": ids[a], "b": ids[b], "version": 0} for a, b in ((3, 4), (5, 3), (4, 5))]
    for stale in ({"a": ids[1], "b": ids[2], "version": 1}, {"a": ids[1], "b": 999, "version": 0}):
        api("POST", path, {"pairs": [*pairs, stale], "decision": "permitted"}, 409)
    assert not Case.objects.exclude(version=0).exists()

    api("POST", path, {"pairs": pairs, "decision": "permitted"}, 204)
    assert Case.objects.filter(decision="permitted").count() == 3


def test_a_referral_bars_deletion_until_a_reviewer_closes_it(api, reviewer, assignment, ids):
    review, path = Caller(reviewer), f"/pairs/{ids[1]}/{ids[2]}"
    api("POST", f"{path}/decision", {"version": 0, "decision": "referred"})
    for referred in (f"/submissions/{ids[1]}", f"/assignments/{assignment.pk}", f"/courses/{assignment.course_id}"):
        assert "referral" in api("DELETE", referred, status=409)["detail"]

    [waiting] = review("GET", "/queue?status=awaiting")["items"]
    assert (waiting["a"]["id"], waiting["course"]["name"]) == (ids[1], "History 101")
    [me] = review("GET", "/reviewers")["items"]
    assert review("POST", f"{path}/assignee", {"version": 1, "reviewer": me["id"]})["assignee"] == me
    review("POST", f"{path}/outcome", {"version": 1, "outcome": "dismissed"}, 409)
    assert review("POST", f"{path}/outcome", {"version": 2, "outcome": "dismissed"})["outcome"] == "dismissed"
    api("DELETE", f"/assignments/{assignment.pk}", status=204)
