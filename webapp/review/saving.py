"""Saving what one of the site's decision forms sent, and saying what became of it."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext

from webapp.accounts.roles import signed_in
from webapp.courses.errors import Refused
from webapp.courses.hiding import shown_name
from webapp.review import decisions, record_forms, recording
from webapp.review.forms import ActionForm, NoteForm
from webapp.review.models import Case, CaseEvent, Record

REPEAT = timedelta(minutes=1)  # within this, the same form from the same person is a double click or a reload
MOST_NAMED = 5


def posted(request: HttpRequest) -> ActionForm:
    """The Assign button shares its form with the decision, so that it takes the note along."""
    action = request.POST.get("assignee" if "assign" in request.POST else "action")
    return ActionForm({"action": action, "note": request.POST.get("note", "")})


def save(request: HttpRequest, seen: decisions.Seen, *, in_bulk: bool = False) -> None:
    """Raises `Refused`. In bulk, referrals are withdrawn only once the person has been asked."""
    form = posted(request)
    try:
        form.apply(signed_in(request), seen, in_bulk=in_bulk, withdraw="withdraw" in request.POST)
    except decisions.Conflict:
        repeated = just_saved(request, seen)
        now = Case.objects.filter(form.already_applied(), pk__in=seen).values_list("pk", "version")
        if {pk: version - (pk in repeated) for pk, version in now} != seen:
            raise
    messages.success(request, form.confirmation(len(seen)))


def save_records(request: HttpRequest, seen: decisions.Seen) -> None:
    """The form that has a part for each student. The Assign button shares it, and saves all that was typed."""
    user, [(key, version)] = signed_in(request), seen.items()
    changes, note = record_forms.changes(request.POST), NoteForm(request.POST).valid_note()
    assigning = "assign" in request.POST
    if changes or not assigning:
        try:
            recording.record(user, seen, changes, "" if assigning else note)
        except decisions.Conflict:
            if not _just_recorded(request, key, changes, note):
                raise
        version = Case.objects.get(pk=key).version
    if assigning:
        save(request, {key: version})
    elif Case.objects.get(pk=key).outcome:
        messages.success(request, gettext("Saved. The referral is closed."))
    else:
        messages.success(request, gettext("Saved. The referral stays open until each student has an outcome."))


def _just_recorded(request: HttpRequest, case: int, changes: recording.Changes, note: str) -> bool:
    last = CaseEvent.objects.filter(case=case).last()
    if not last or last.actor != signed_in(request) or last.at < timezone.now() - REPEAT:
        return False
    stored = Record.objects.filter(case=case)
    applied = all(stored.filter(student=student, **fields).exists() for student, fields in changes.items())
    return applied and (last.note == note if note else bool(changes))


def just_saved(request: HttpRequest, cases: Collection[int]) -> set[int]:
    """The cases whose last change was this very form, a moment ago."""
    form = posted(request)
    if not form.is_valid():
        return set()
    applied = Case.objects.filter(form.already_applied(), pk__in=cases)
    last = CaseEvent.objects.filter(pk__in=applied.annotate(last=Max("history")).values("last"))
    same = last.filter(actor=signed_in(request), note=form.cleaned_data["note"], at__gt=timezone.now() - REPEAT)
    return set(same.values_list("case", flat=True))


def refuse(request: HttpRequest, refusal: Refused, *, in_bulk: bool = False) -> dict[str, Any]:
    """Say why, and give what a page needs to show the form again as the person had filled it in."""
    said = str(refusal)
    if in_bulk and isinstance(refusal, decisions.Blocked) and refusal.cases:
        pairs = [
            gettext("%(a)s and %(b)s") % {"a": shown_name(request, case.a), "b": shown_name(request, case.b)}
            for case in refusal.cases[:MOST_NAMED]
        ]
        listed = "; ".join([*pairs, "…"] if refusal.cases[MOST_NAMED:] else pairs)
        said += " " + gettext("It concerns %(pairs)s.") % {"pairs": listed}
    asking = isinstance(refusal, decisions.Withdrawing)
    (messages.warning if asking else messages.error)(request, said)
    return {"asking": asking, "status": 409 if isinstance(refusal, decisions.Conflict) else 400}
