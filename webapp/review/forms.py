from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from webapp import local
from webapp.accounts.models import User
from webapp.audit.models import Action
from webapp.courses.errors import Refused, cleaned
from webapp.courses.models import Course
from webapp.filters import Filters
from webapp.review import decisions, queue, recording
from webapp.review.period import Period
from webapp.scans.rulings import Decision, Outcome

LONGEST_NOTE = 5000


class NoteForm(forms.Form):
    note = forms.CharField(required=False, max_length=LONGEST_NOTE)

    def clean_note(self) -> str:
        return str(self.cleaned_data["note"]).replace("\r\n", "\n")

    def valid_note(self) -> str:
        return str(cleaned(self)["note"])


class ActionForm(NoteForm):
    """What to do with some cases. One form serves a pair, a group and the queue's ticked rows."""

    action = forms.RegexField(
        rf"^(decide:({'|'.join(Decision.values)})|outcome:({'|'.join(Outcome.values)})?|assign:[0-9]{{0,15}})$",
        error_messages=dict.fromkeys(["required", "invalid"], _("Choose what to record.")),
    )

    def apply(self, user: User, seen: decisions.Seen, *, in_bulk: bool = False, withdraw: bool = False) -> None:
        """Raises `Refused`. In bulk, referrals are withdrawn only with `withdraw`."""
        note = self.valid_note()
        verb, value = self.cleaned_data["action"].split(":")
        if verb == "decide":
            decisions.decide(user, seen, Decision(value), note, withdraw=withdraw or not in_bulk)
        elif verb == "outcome":
            recording.close(user, seen, Outcome(value) if value else None, note, overrule=not in_bulk)
        else:
            reviewer = queue.reviewers().filter(pk=value).first() if value else None
            if value and not reviewer:
                raise Refused(gettext("That person is no longer a reviewer."))
            decisions.assign(user, seen, reviewer, note)

    def confirmation(self, pairs: int) -> str:
        verb, value = self.cleaned_data["action"].split(":")
        if verb == "decide":
            what = local.mid_sentence(Decision(value).label)
        elif verb == "outcome":
            what = local.mid_sentence(Outcome(value).label) if value else gettext("no outcome yet")
        elif value:
            what = gettext("assigned to %(name)s") % {"name": User.objects.get(pk=value)}
        else:
            what = gettext("assigned to nobody")
        if pairs == 1:
            return gettext("Saved: %(what)s.") % {"what": what}
        saved = ngettext("Saved for %(count)s pair: %(what)s.", "Saved for %(count)s pairs: %(what)s.", pairs)
        return saved % {"count": local.number(pairs), "what": what}

    def already_applied(self) -> Q:
        """Selects the cases that stand as this form would leave them."""
        verb, value = self.cleaned_data["action"].split(":")
        return {"decide": Q(decision=value), "outcome": Q(outcome=value), "assign": Q(assignee=value or None)}[verb]


def bulk_actions(reviewers: list[User]) -> list[tuple[str, list[tuple[str, str]]]]:
    """The values of `ActionForm.action`, in groups for a menu."""
    assignments = [
        (f"assign:{reviewer.pk}", gettext("Assign to %(name)s") % {"name": reviewer}) for reviewer in reviewers
    ]
    return [
        (gettext("Assign"), [*assignments, ("assign:", gettext("Assign to nobody"))]),
        (gettext("Decision"), [(f"decide:{decision}", str(decision.label)) for decision in Decision]),
        (
            gettext("Outcome, for the pair as a whole"),
            [(f"outcome:{outcome}", str(outcome.label)) for outcome in Outcome],
        ),
    ]


def _id_field(label: StrOrPromise) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, required=False, coerce=int, empty_value=None)


def search_field(placeholder: StrOrPromise) -> forms.CharField:
    widget = forms.SearchInput({"placeholder": placeholder})
    return forms.CharField(label=_("Search"), required=False, max_length=200, widget=widget)


def _day_field(label: StrOrPromise) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class StudentSearch(Filters):
    q = search_field(_("Name, email or LMS id"))


class CourseFilter(Filters):
    course = _id_field(_("Course"))

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.offer("course", [("", gettext("All courses")), *Course.objects.order_by("name").values_list("pk", "name")])


class TrendsFilter(CourseFilter):
    since = _day_field(_("From"))
    until = _day_field(_("To"))

    def period(self) -> Period:
        return Period.of(self.chosen["since"], self.chosen["until"])


class QueueFilter(CourseFilter):
    q = search_field(_("Student or assignment"))
    status = forms.ChoiceField(label=_("Show"), required=False, choices=[(k, v[0]) for k, v in queue.STATUSES.items()])
    assignee = _id_field(_("Assigned to"))
    order = forms.ChoiceField(label=_("Order"), required=False, choices=[(k, v[0]) for k, v in queue.ORDERS.items()])

    def __init__(self, *args: Any, reviewers: list[User]) -> None:
        super().__init__(*args)
        self.offer(
            "assignee",
            [("", gettext("Anybody")), (queue.NOBODY, gettext("Nobody yet")), *((r.pk, r) for r in reviewers)],
        )


class AuditFilter(Filters):
    q = search_field(_("A name, or “submission 12”"))
    action = forms.ChoiceField(label=_("Action"), required=False, choices=[("", _("Anything")), *Action.choices])
    actor = _id_field(_("Done by"))
    since = _day_field(_("From"))
    until = _day_field(_("To"))
    before = forms.IntegerField(required=False, min_value=1, max_value=2**62)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        people = User.objects.values_list("pk", "name", "email")
        self.offer("actor", [("", gettext("Anybody")), *((key, name or email) for key, name, email in people)])
