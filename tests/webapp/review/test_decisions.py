from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from tests.support.review import case_of, decide, seen
from webapp.courses.errors import Refused
from webapp.mail.models import Email
from webapp.review import cases, decisions, recording
from webapp.review.models import Case
from webapp.scans.rulings import Decision, Outcome


@pytest.fixture
def case(scan):
    return case_of(scan.assignment)


def history(case):
    return [(str(event.actor), event.summary, event.note) for event in case.history.all()]


def post(client, case, action, note="", version=None):
    data = {"action": action, "note": note, "version": case.version if version is None else version}
    return client.post(reverse("review:pair", args=[case.a_id, case.b_id]), data)


def test_every_step_is_kept_in_the_history(case, teacher, reviewer):
    decide(teacher, case, Decision.POOR_PRACTICE, "Spoke to both.")
    decide(teacher, case, Decision.REFERRED)
    decisions.assign(reviewer, seen(case), reviewer)
    recording.close(reviewer, seen(case), Outcome.UPHELD, "Panel met.")
    decide(teacher, case, Decision.REFERRED, "Mark changed.")
    assert history(case) == [
        ("Tess Teacher", "Poor practice", "Spoke to both."),
        ("Tess Teacher", "Referred", ""),
        ("Rae Reviewer", "Assigned to Rae Reviewer", ""),
        ("Rae Reviewer", "Outcome: upheld", "Panel met."),
        ("Tess Teacher", "Note added", "Mark changed."),
    ]
    assert (case.decision, case.outcome, case.assignee) == ("referred", "upheld", reviewer)


def test_the_second_of_two_people_is_told_and_keeps_their_note(client, case, teacher, colleague):
    decisions.decide(colleague, seen(case), Decision.NO_CONCERN)
    client.force_login(teacher)
    response = post(client, case, "decide:referred", "A <long> note", version=0)
    assert response.status_code == 409
    assert "Col Colleague changed this pair meanwhile" in response.text
    assert "A &lt;long&gt; note</textarea>" in response.text
    case.refresh_from_db()
    assert case.decision == Decision.NO_CONCERN

    assert post(client, case, "decide:referred").status_code == 302
    assert case_of(case.assignment).decision == Decision.REFERRED


@pytest.mark.django_db(transaction=True)
def test_of_two_decisions_at_the_same_moment_exactly_one_is_saved(case, teacher, reviewer):
    both_ready = Barrier(2)

    def attempt(user, decision):
        both_ready.wait()
        try:
            decisions.decide(user, {case.pk: 0}, decision)
        except decisions.Conflict:
            return None
        finally:
            connection.close()
        return decision

    with ThreadPoolExecutor(2) as pool:
        [saved] = filter(None, pool.map(attempt, [teacher, reviewer], [Decision.NO_CONCERN, Decision.REFERRED]))
    case.refresh_from_db()
    assert (case.decision, case.history.count()) == (saved, 1)


def test_one_stale_pair_stops_a_whole_bulk_decision(case, teacher, reviewer):
    before = seen(*Case.objects.all())
    decide(teacher, case)
    with pytest.raises(decisions.Conflict, match="Tess Teacher changed 1 of these pairs"):
        decisions.decide(reviewer, before, Decision.NO_CONCERN)
    assert not Case.objects.filter(decision=Decision.NO_CONCERN).exists()


def test_a_pair_that_was_never_flagged_can_be_referred(client, scan, teacher, reviewer):
    a, b = scan.assignment.submissions.filter(name__in=["Student 7", "Student 8"])
    assert not cases.may_review(reviewer, scan.assignment, a, b)
    client.force_login(teacher)
    assert post(client, Case(a=b, b=a), "decide:open").status_code == 400
    assert not cases.may_review(reviewer, scan.assignment, a, b)
    post(client, Case(a=b, b=a), "decide:referred")
    assert cases.may_review(reviewer, scan.assignment, a, b)
    assert cases.find(scan.assignment, a, b) in Case.objects.queued()


@pytest.mark.parametrize("action", ["", "decide:", "decide:guilty", "outcome:upheld", "assign:", "assign:1e9", "x:y"])
def test_a_teacher_can_only_decide(client, case, teacher, action):
    decide(teacher, case)
    client.force_login(teacher)
    assert post(client, case, action).status_code == 400
    assert seen(case) == {case.pk: 1}


def test_a_stranger_cannot_decide_by_the_id_of_a_case(case, stranger):
    with pytest.raises(Refused):
        decisions.decide(stranger, seen(case), Decision.NO_CONCERN)


def test_only_a_referral_has_an_outcome_and_it_fixes_the_decision(case, teacher, reviewer):
    with pytest.raises(Refused, match="Only a referred pair"):
        recording.close(reviewer, seen(case), Outcome.UPHELD)
    decide(teacher, case)
    recording.close(reviewer, seen(case), Outcome.DISMISSED)
    with pytest.raises(Refused, match="reopen"):
        decide(teacher, case, Decision.NO_CONCERN)
    recording.close(reviewer, seen(case), None)
    assert decide(teacher, case, Decision.NO_CONCERN).closed_at is None


def test_only_a_reviewer_can_be_assigned(case, teacher, admin):
    with pytest.raises(Refused, match="not a reviewer"):
        decisions.assign(admin, seen(case), teacher)


def test_reviewers_hear_once_of_a_referral_however_many_pairs_it_has(scan, teacher, reviewer, admin):
    decisions.decide(teacher, seen(*Case.objects.all()), Decision.REFERRED)
    decisions.decide(teacher, seen(*Case.objects.all()), Decision.REFERRED, "A further note.")
    notices = Email.objects.filter(kind="referral")
    assert sorted((email.address, email.details["pairs"]) for email in notices) == [
        (admin.email, 4),
        (reviewer.email, 4),
    ]


class TestGroup:
    @pytest.fixture
    def url(self, client, scan, teacher):
        client.force_login(teacher)
        return reverse("review:group", args=[scan.assignment_id, scan.assignment.submissions.get(name="Student 4").pk])

    def decisions(self):
        return sorted(Case.objects.values_list("decision", flat=True))

    def test_one_decision_covers_its_pairs_and_no_others(self, client, url):
        client.post(url, {"action": "decide:permitted", "state": client.get(url).context["state"]})
        assert self.decisions() == ["open", "permitted", "permitted", "permitted"]

    def test_earlier_decisions_are_replaced_only_on_request(self, client, url, assignment, teacher):
        decide(teacher, case_of(assignment, "Student 3", "Student 5"))
        client.post(url, {"action": "decide:permitted", "state": client.get(url).context["state"]})
        assert self.decisions() == ["open", "permitted", "permitted", "referred"]
        form = {"action": "decide:no_concern", "all": "on", "state": client.get(url).context["state"]}
        assert "This would withdraw 1 referral" in client.post(url, form).text
        client.post(url, form | {"withdraw": ""})
        assert self.decisions() == ["no_concern", "no_concern", "no_concern", "open"]

    def test_a_change_meanwhile_is_not_overwritten(self, client, url, assignment, reviewer):
        state = client.get(url).context["state"]
        decide(reviewer, case_of(assignment, "Student 3", "Student 5"))
        assert client.post(url, {"action": "decide:permitted", "all": "on", "state": state}).status_code == 409
        assert self.decisions() == ["open", "open", "open", "referred"]
