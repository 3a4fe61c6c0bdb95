"""What people decided about a pair, and who has seen or changed it."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from plagcheck.reports.records import Event
from webapp.accounts.models import User
from webapp.audit.models import Action, AuditEntry, AuditSubject
from webapp.courses.models import Assignment, Submission
from webapp.scans import hooks

MOST_AUDIT_ENTRIES = 200


def decisions(
    assignment: Assignment, a: Submission, b: Submission, copy_for: Submission | None, hide_names: bool
) -> list[Event]:
    """Notes are free text, and so are hidden with the names."""
    return [
        Event(timezone.localtime(at), _name(actor), summary, note)
        for at, actor, summary, note in hooks.history(assignment, a, b, copy_for, hide_names)
    ]


def audit_trail(a: Submission, b: Submission) -> list[Event]:
    """Whatever was done to the two together, and edits to either; oldest first."""
    of_a, of_b = (
        Q(pk__in=AuditSubject.objects.filter(kind="submission", key=each.pk).values("entry")) for each in (a, b)
    )
    entries = AuditEntry.objects.filter((of_a & of_b) | ((of_a | of_b) & Q(action=Action.EDIT)))
    latest = list(entries.select_related("actor").order_by("-pk")[: MOST_AUDIT_ENTRIES + 1])
    events = [Event(timezone.localtime(entry.at), _name(entry.actor), _what(entry)) for entry in reversed(latest)]
    if len(events) > MOST_AUDIT_ENTRIES:
        events[0] = Event(events[0].at, "", gettext("Entries up to here are in the audit log"))
    return events


def _what(entry: AuditEntry) -> str:
    details = ", ".join(f"{key.replace('_', ' ')}: {value}" for key, value in entry.details.items())
    return entry.get_action_display() + (f" ({details})" if details else "")


def _name(actor: User | None) -> str:
    return str(actor) if actor else "PlagCheck"
