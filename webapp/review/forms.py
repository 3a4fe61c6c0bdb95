from typing import Any

from django import forms
from django.db.models import Q

from webapp.accounts.models import User
from webapp.audit.models import Action
from webapp.courses.models import Course
from webapp.review import decisions, queue, recording
from webapp.review.period import Period
from webapp.scans.rulings import Decision, Outcome

LONGEST_NOTE = 5000


class NoteForm(forms.Form):
    note = forms.CharField(required=False, max_length=LONGEST_NOTE)

    def clean_note(self) -> str:
        return str(self.cleaned_data["note"]).replace("\r\n", "\n")

    def valid_note(self) -> str:
        if not self.is_valid():
            raise decisions.Refused(" ".join(str(error) for errors in self.errors.values() for error in errors))
        return str(self.cleaned_data["note"])


class ActionForm(NoteForm):
    """What to do with some cases. One form serves a pair, a group and the queue's ticked rows."""

    action = forms.RegexField(
        rf"^(decide:({'|'.join(Decision.values)})|outcome:({'|'.join(Outcome.values)})?|assign:[0-9]{{0,15}})$",
        error_messages=dict.fromkeys(["required", "invalid"], "Choose what to record."),
    )

    def apply(self, user: User, seen: decisions.Seen, *, in_bulk: bool = False, withdraw: bool = False) -> None:
        """Raises `decisions.Refused`. In bulk, referrals are withdrawn only with `withdraw`."""
        note = self.valid_note()
        verb, _, value = self.cleaned_data["action"].partition(":")
        if verb == "decide":
            decisions.decide(user, seen, Decision(value), note, withdraw=withdraw or not in_bulk)
        elif verb == "outcome":
            recording.close(user, seen, Outcome(value) if value else None, note, overrule=not in_bulk)
        else:
            reviewer = queue.reviewers().filter(pk=value).first() if value else None
            if value and not reviewer:
                raise decisions.Refused("That person is no longer a reviewer.")
            decisions.assign(user, seen, reviewer, note)

    def confirmation(self, pairs: int) -> str:
        verb, _, value = self.cleaned_data["action"].partition(":")
        what = "Saved" if pairs == 1 else f"Saved for {pairs:,} pairs"
        if verb == "decide":
            return f"{what}: {Decision(value).label.lower()}."
        if verb == "outcome":
            return f"{what}: {Outcome(value).label.lower() if value else 'no outcome yet'}."
        return f"{what}: assigned to {User.objects.get(pk=value) if value else 'nobody'}."

    def already_applied(self) -> Q:
        """Selects the cases that stand as this form would leave them."""
        verb, _, value = self.cleaned_data["action"].partition(":")
        return {"decide": Q(decision=value), "outcome": Q(outcome=value), "assign": Q(assignee=value or None)}[verb]


def bulk_actions(reviewers: list[User]) -> list[tuple[str, list[tuple[str, str]]]]:
    """The values of `ActionForm.action`, in groups for a menu."""
    assignments = [(f"assign:{reviewer.pk}", f"Assign to {reviewer}") for reviewer in reviewers]
    return [
        ("Assign", [*assignments, ("assign:", "Assign to nobody")]),
        ("Decision", [(f"decide:{decision}", decision.label) for decision in Decision]),
        ("Outcome, for the pair as a whole", [(f"outcome:{outcome}", outcome.label) for outcome in Outcome]),
    ]


class FilterForm(forms.Form):
    """A filter that makes no sense, as in an old bookmark, is left out."""

    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return self.cleaned_data

    def offer(self, field: str, choices: list[tuple[Any, Any]]) -> None:
        select = self.fields[field]
        assert isinstance(select, forms.ChoiceField)
        select.choices = choices


def _id_field(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, required=False, coerce=int, empty_value=None)


def search_field(placeholder: str) -> forms.CharField:
    widget = forms.SearchInput({"placeholder": placeholder})
    return forms.CharField(label="Search", required=False, max_length=200, widget=widget)


def _day_field(label: str) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class StudentSearch(FilterForm):
    q = search_field("Name, email or LMS id")


class CourseFilter(FilterForm):
    course = _id_field("Course")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.offer("course", [("", "All courses"), *Course.objects.order_by("name").values_list("pk", "name")])


class TrendsFilter(CourseFilter):
    since = _day_field("From")
    until = _day_field("To")

    def period(self) -> Period:
        return Period.of(self.chosen().get("since"), self.chosen().get("until"))


class QueueFilter(CourseFilter):
    q = search_field("Student or assignment")
    status = forms.ChoiceField(label="Show", required=False, choices=[(k, v[0]) for k, v in queue.STATUSES.items()])
    assignee = _id_field("Assigned to")
    order = forms.ChoiceField(required=False, choices=[(k, v[0]) for k, v in queue.ORDERS.items()])

    def __init__(self, *args: Any, reviewers: list[User]) -> None:
        super().__init__(*args)
        self.offer("assignee", [("", "Anybody"), (queue.NOBODY, "Nobody yet"), *((r.pk, r) for r in reviewers)])


class AuditFilter(FilterForm):
    q = search_field("A name, or “submission 12”")
    action = forms.ChoiceField(required=False, choices=[("", "Anything"), *Action.choices])
    actor = _id_field("Done by")
    since = _day_field("From")
    until = _day_field("To")
    before = forms.IntegerField(required=False, min_value=1, max_value=2**62)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        people = User.objects.values_list("pk", "name", "email")
        self.offer("actor", [("", "Anybody"), *((key, name or email) for key, name, email in people)])
