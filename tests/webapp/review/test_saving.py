"""What a decision form says was saved is what was saved, and nothing that was typed is lost."""

import pytest
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from tests.support.mail import text
from tests.support.pages import parse, texts, words
from tests.support.review import case_of, decide, seen
from webapp.accounts import people
from webapp.review import decisions, queue, recording
from webapp.review.models import Case, CaseEvent
from webapp.scans.rulings import Decision, Outcome


@pytest.fixture
def case(scan):
    return case_of(scan.assignment)


def filled(page, selector):
    """What a browser would send of a form as it stands."""
    values = {}
    for field in page.css(f"{selector} :is(input[type=hidden], input[checked], textarea)"):
        value = field.text() if field.tag == "textarea" else field.attributes.get("value", "on")
        values.setdefault(field.attributes["name"], []).append(value)
    return values


def post(client, address, values):
    return LexborHTMLParser(client.post(address, values, follow=True).text)


def test_saving_once_more_after_a_clash_saves_my_decision(client, case, teacher, colleague):
    client.force_login(teacher)
    address = reverse("review:pair", args=[case.a_id, case.b_id])
    decide(colleague, case, Decision.NO_CONCERN)
    page = post(client, address, {"version": 0, "action": "decide:referred", "note": "Mine."})
    assert "save once more" in words(page, ".note.error")
    assert words(post(client, address, filled(page, "#decision-form")), ".note.success") == "Saved: referred."
    assert case.history.last().note == "Mine."


def test_saving_once_more_after_a_clash_saves_my_outcome(client, case, teacher, reviewer, admin):
    client.force_login(reviewer)
    address, version = reverse("review:pair", args=[case.a_id, case.b_id]), decide(teacher, case).version
    recording.close(admin, seen(case), Outcome.DISMISSED)
    copier = case.a.students.get().pk
    page = post(client, address, {"version": version, "action": "records", f"{copier}-outcome": "upheld"})
    post(client, address, filled(page, "#outcome-form"))
    assert Case.objects.get(pk=case.pk).outcome == Outcome.UPHELD
    assert case.records.exclude(student=copier).get().outcome == Outcome.DISMISSED


@pytest.mark.parametrize("place", ["pair", "group", "queue"])
def test_a_double_click_saves_once_and_says_so(client, case, admin, place):
    client.force_login(admin)
    grouped = case_of(case.assignment, "Student 3", "Student 4")
    group = reverse("review:group", args=[case.assignment_id, grouped.a_id])
    address, values, pairs = {
        "pair": (reverse("review:pair", args=[case.a_id, case.b_id]), {"version": 0}, 1),
        "group": (group, filled(parse(client.get(group)), "#group-form"), 3),
        "queue": (reverse("review:queue"), {"case": [f"{case.pk}:0", f"{grouped.pk}:0"]}, 2),
    }[place]
    for _ in range(2):
        page = post(client, address, values | {"action": "decide:poor_practice", "note": "Once."})
        assert words(page, "main > .note").startswith("Saved")
    assert CaseEvent.objects.count() == pairs
    changed = post(client, address, values | {"action": "decide:poor_practice", "note": "From an old tab."})
    assert "nothing was saved" in words(changed, ".note.error")


@pytest.mark.parametrize("change", [people.deactivate, lambda admin, who: people.change_role(admin, who, "teacher")])
def test_a_referral_returns_to_the_queue_when_its_reviewer_goes(client, case, teacher, reviewer, admin, change):
    decisions.assign(admin, seen(decide(teacher, case)), reviewer)
    change(admin, reviewer)
    assert queue.next_referral(admin) == case
    client.force_login(teacher)
    panel = words(parse(client.get(case.get_absolute_url())), "#decision")
    assert "This is waiting for a reviewer." in panel and "Rae Reviewer no longer reviews" in panel


def test_withdrawing_referrals_in_bulk_asks_first_and_a_clash_names_its_pair(client, case, teacher, reviewer):
    decide(teacher, case)
    client.force_login(reviewer)
    address = reverse("review:queue")
    ticks = [box.attributes["value"] for box in parse(client.get(address)).css("[name=case]")]
    values = {"case": ticks, "action": "decide:no_concern"}
    page = post(client, address, values)
    assert "withdraw 1 referral" in words(page, ".note.warning") and "Student 1 and Student 2" in words(page, ".note")
    assert page.css("button[name=withdraw]") and CaseEvent.objects.count() == 1

    decide(teacher, case_of(case.assignment, "Student 3", "Student 5"), Decision.OPEN, "A note.")
    page = post(client, address, values | {"withdraw": ""})
    assert "It concerns Student 3 and Student 5." in words(page, ".note.error")
    post(client, address, values | filled(page, "#queue-form") | {"withdraw": ""})
    assert set(Case.objects.values_list("decision", flat=True)) == {Decision.NO_CONCERN}


@pytest.mark.parametrize("outcome", Outcome)
def test_every_outcome_is_counted_and_emailed_to_the_teacher(client, delivered, case, teacher, reviewer, outcome):
    decide(teacher, case)
    delivered()
    recording.close(reviewer, seen(case), outcome, "Student 1 admitted it.")
    [message] = delivered()
    assert message["To"] == teacher.email and f"The outcome is: {outcome.label}." in " ".join(text(message).split())
    assert "Student 1" not in text(message)
    client.force_login(reviewer)
    table = parse(client.get(reverse("review:trends"))).css_first("[aria-label='Pairs over time']")
    counts = dict(zip(texts(table, "thead th")[1:], texts(table, "td"), strict=True))
    assert [counts[each.label] for each in Outcome] == [str(int(each == outcome)) for each in Outcome]
