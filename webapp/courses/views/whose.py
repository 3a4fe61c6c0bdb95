"""Saying that submissions are one student's: by merging them, or in answer to "Is this Wei Chen's?"."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from webapp.accounts.roles import signed_in
from webapp.courses import access, editing, settling
from webapp.courses.models import Submission
from webapp.courses.views.common import reporting


@require_POST
def answer(request: HttpRequest, known: int, new: int) -> HttpResponse:
    user, said = signed_in(request), request.POST.get("answer", "")
    assignment, *sides = access.get_taught_pair(user, known, new)
    done = gettext("They are two students’ work.") if said == "no" else gettext("They are one student’s work.")
    with reporting(request, done):
        _warn_if(request, decided=settling.answer(user, assignment, sides[0], sides[1], said))
    return redirect(assignment)


def merge(request: HttpRequest, submissions: Sequence[Submission]) -> None:
    ids = [submission.pk for submission in submissions]
    editing.merge(signed_in(request), submissions)
    _warn_if(request, decided=Submission.objects.filter(pk__in=ids).exclude(merged_into=None).exists())


def _warn_if(request: HttpRequest, decided: bool) -> None:
    if decided:
        warning = gettext(
            "These had been decided on as a pair, and are no pair now. "
            "The decision and its history are kept: the merged submission’s page links to them."
        )
        messages.warning(request, warning)
