"""Recording how a referral ends: for each of its students, or for the pair as a whole. See `decisions` for `seen`."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext

from plagcheck.messages import Message
from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses.errors import Refused
from webapp.review import decisions, emails, records
from webapp.review.decisions import Blocked, Conflict, Seen
from webapp.review.models import Case, CaseEvent, Record
from webapp.scans.rulings import Outcome

FIELDS = ("outcome", "sanction", "hearing_on", "response")
Changes = Mapping[int, Mapping[str, Any]]  # by student id, the new values of any of FIELDS


@transaction.atomic
def record(user: User, seen: Seen, changes: Changes, note: str = "") -> None:
    """Change the records of one case. It closes once each student has an outcome, and reopens when one has none."""
    [case] = _hold_referrals(user, seen)
    parties = records.parties(case)
    if not changes.keys() <= {party.student.pk for party in parties}:
        raise Conflict(gettext("That student is not in this case, so nothing was saved. Look again, then save."))
    changed = [(party.record, _differing(party.record, changes.get(party.student.pk, {}))) for party in parties]
    judged = any("outcome" in new for _, new in changed)
    events = []
    for own, new in changed:
        if new:
            events += _change(user, own, new)
            details = {"outcome": own.outcome or "none"} if "outcome" in new else {}
            audit.record(user, audit.Action.OUTCOME, case, own.student, changed=", ".join(new), **details)

    outcome = records.outcome_of_pair(parties) if judged or not case.outcome else case.outcome
    if not (events or note or outcome != case.outcome):
        raise Refused(gettext("Nothing was changed. Choose an outcome, or write a note."))
    if not events:
        audit.record(user, audit.Action.OUTCOME, case, pairs=1, outcome=outcome or "none")
    if note or not events:
        summary = Message("cases.noted" if note else "cases.closed")
        events.append(CaseEvent(case=case, actor=user, summary=summary, note=note))
    CaseEvent.objects.bulk_create(events)
    closed_at = (case.closed_at or timezone.now()) if outcome else None
    Case.objects.filter(pk=case.pk).update(version=F("version") + 1, outcome=outcome, closed_at=closed_at)
    if outcome != case.outcome or (outcome and judged):
        differ = bool(outcome) and any(party.record.outcome != outcome for party in parties)
        emails.outcome(case.assignment, [case], outcome, by=user, differ=differ)


@transaction.atomic
def close(user: User, seen: Seen, outcome: Outcome | None, note: str = "", *, overrule: bool = True) -> None:
    """Give every student of these referrals one outcome, or with None reopen them."""
    cases = _hold_referrals(user, seen)
    records.prefetch(cases)
    value = outcome.value if outcome else ""
    changing = [case for case in cases if case.outcome != value]
    noted = [case for case in cases if case.outcome == value and note]
    if not changing and not noted:
        raise Refused(gettext("Nothing was changed. Choose an outcome, or write a note."))
    others = [party.record for case in changing for party in records.parties(case) if party.record.outcome != value]
    if not overrule and (judged := [own.case for own in others if own.outcome and not own.for_the_pair]):
        why = gettext("A student already has another outcome of their own, so nothing was saved. Open the pair.")
        raise Blocked(why, [case for case in changing if case in judged])

    for own in others:
        if own.sanction and value == Outcome.DISMISSED:
            CaseEvent.objects.bulk_create(_change(user, own, {"sanction": ""}))
        own.outcome, own.for_the_pair = value, bool(value)
    Record.objects.bulk_update([own for own in others if own.pk], ["outcome", "for_the_pair"], batch_size=200)
    Record.objects.bulk_create([own for own in others if not own.pk])
    summary = Message(f"cases.outcome_{outcome}" if outcome else "cases.reopened")
    decisions.write(user, changing, summary, note, outcome=value, closed_at=timezone.now() if outcome else None)
    decisions.write(user, noted, Message("cases.noted"), note)
    decisions.log(user, audit.Action.OUTCOME, changing + noted, outcome=value or "none")
    for assignment, closed in decisions.by_assignment(changing).items():
        emails.outcome(assignment, closed, value, by=user)


def _hold_referrals(user: User, seen: Seen) -> list[Case]:
    if not user.can_review:
        raise Refused(gettext("Only a reviewer can record an outcome."))
    cases = decisions.hold(user, seen)
    if others := [case for case in cases if not case.referred]:
        raise Blocked(gettext("Only a referred pair can have an outcome. Nothing was changed."), others)
    return cases


def _differing(own: Record, given: Mapping[str, Any]) -> dict[str, Any]:
    new = {field: given[field] for field in FIELDS if field in given and given[field] != getattr(own, field)}
    if own.for_the_pair and "outcome" in given:  # even the same one, which now becomes their own
        new["outcome"] = given["outcome"]
    if new.get("outcome", own.outcome) == Outcome.DISMISSED:
        if new.get("sanction"):
            raise Refused(gettext("A student whose case is dismissed cannot have a sanction. Nothing was saved."))
        if own.sanction:
            new["sanction"] = ""
    return new


def _change(user: User, own: Record, new: Mapping[str, Any]) -> list[CaseEvent]:
    events = [
        CaseEvent(case=own.case, student=own.student, actor=user, summary=summary, note=note)
        for summary, note in _told(own, new)
    ]
    for field, value in new.items():
        setattr(own, field, value)
    own.for_the_pair &= "outcome" not in new
    own.save()
    return events


def _told(own: Record, new: Mapping[str, Any]) -> Iterator[tuple[Message, str]]:
    """The summary and note of each change. Words that are replaced stay in the history."""
    if "hearing_on" in new:
        day = new["hearing_on"]
        yield Message("cases.hearing_set", day=day.isoformat()) if day else Message("cases.hearing_removed"), ""
    if "outcome" in new:
        yield Message(f"cases.outcome_{new['outcome'] or 'removed'}"), ""
    for field in ("response", "sanction"):
        if field in new and (before := getattr(own, field)):
            yield Message(f"cases.{field}_{'changed' if new[field] else 'removed'}"), f"Before: {before}"
        elif field in new:
            yield Message(f"cases.{field}_recorded"), ""
