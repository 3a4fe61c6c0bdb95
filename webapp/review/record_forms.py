"""The part of a referral's form that each of its students has."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from webapp.courses.errors import Refused
from webapp.review import records
from webapp.review.models import FIRST_HEARING, LAST_HEARING, LONGEST_RESPONSE, LONGEST_SANCTION
from webapp.review.recording import FIELDS, Changes
from webapp.scans.rulings import Outcome

AS_THE_PAIR = "pair"  # a choice of its own, so that a pair's outcome never becomes a student's unless it is chosen


class RecordForm(forms.Form):
    """Each field is sent with the value that was shown. Only what the person changed is saved, so that saving again
    after a clash does not undo a colleague's work, and a field that hidden names leave out keeps its value."""

    outcome = forms.ChoiceField(label=_("Outcome"), required=False, choices=Outcome.choices, show_hidden_initial=True)
    sanction = forms.CharField(
        label=_("Sanction"), required=False, max_length=LONGEST_SANCTION, show_hidden_initial=True
    )
    hearing_on = forms.DateField(
        label=_("Hearing"),
        required=False,
        validators=[MinValueValidator(FIRST_HEARING), MaxValueValidator(LAST_HEARING)],
        show_hidden_initial=True,
    )
    response = forms.CharField(
        label=_("Their response"), required=False, max_length=LONGEST_RESPONSE, show_hidden_initial=True
    )

    def __init__(self, data: QueryDict, student: int) -> None:
        lines = {name: str(data[name]).replace("\r\n", "\n") for name in data}  # as the browser counted them
        super().__init__(lines, prefix=str(student))

    def typed(self) -> dict[str, str]:
        return {field: self[field].data or "" for field in self.changed_data}


def changes(data: QueryDict) -> Changes:
    found = {}
    for student in (int(key) for key in data.getlist("student") if key.isdecimal() and len(key) < 16):
        form = RecordForm(data, student)
        if faults := [
            f"{form[field].label}: {form.errors[field][0]}" for field in form.errors if field in form.typed()
        ]:
            raise Refused(" ".join(faults))
        if form.changed_data:
            found[student] = {field: form.cleaned_data[field] for field in form.changed_data}
    return found


def shown(parties: Sequence[records.Party], data: QueryDict) -> list[dict[str, Any]]:
    """What is `stored` of each student, and the `values` for their fields: after a refusal, what was typed."""
    rows = []
    for party in parties:
        stored = {field: _as_text(getattr(party.record, field)) for field in FIELDS}
        if party.record.for_the_pair:
            stored["outcome"] = AS_THE_PAIR
        rows.append({"party": party, "stored": stored, "values": stored | RecordForm(data, party.student.pk).typed()})
    return rows


def _as_text(value: str | date | None) -> str:
    return str(value or "")
