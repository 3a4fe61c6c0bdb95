"""The settings page, and the buttons elsewhere that change one setting."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from plagcheck.matching.settings import Settings
from webapp.accounts.roles import signed_in
from webapp.courses import access
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment
from webapp.scans import adjustments
from webapp.scans.forms import PassageForm, SettingsForm


def settings(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    form = SettingsForm(request.POST if request.method == "POST" else None, initial=assignment.all_settings)
    if "defaults" in request.POST:
        return _apply(request, assignment, asdict(Settings()) | {"paraphrase": True})
    if form.is_valid():
        return _apply(request, assignment, form.cleaned_data)
    return render(request, "scans/settings.html", {"assignment": assignment, "form": form})


@require_POST
def adjust(request: HttpRequest, pk: int) -> HttpResponse:
    """Change only the settings that are sent."""
    assignment = access.get_assignment(request.user, pk)
    form = SettingsForm(assignment.all_settings | request.POST.dict())
    if not form.is_valid():
        raise BadRequest
    return _apply(request, assignment, {name: form.cleaned_data[name] for name in form.fields if name in request.POST})


@require_POST
def set_aside(request: HttpRequest, a: int, b: int) -> HttpResponse:
    assignment, first, second = access.get_taught_pair(request.user, a, b)
    form = PassageForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    try:
        adjustments.set_passage_aside(assignment, signed_in(request), first, second, **form.cleaned_data)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        done = gettext(
            "The passage is set aside for the whole class. To undo this, remove it under Templates and sources."
        )
        messages.success(request, done)
    return redirect("scans:pair", a, b)


def _apply(request: HttpRequest, assignment: Assignment, values: dict[str, Any]) -> HttpResponse:
    if not adjustments.change_settings(assignment, signed_in(request), **values):
        messages.info(request, gettext("The settings were already so; nothing has changed."))
    return redirect(assignment)
