"""Deciding on one pair or one group: for the course's teachers as well as for reviewers."""

import hashlib
from collections.abc import Collection
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from webapp.accounts.roles import signed_in
from webapp.courses import access
from webapp.courses.errors import Refused
from webapp.review import cases, decisions, saving
from webapp.review.models import Case
from webapp.scans.rulings import Decision

MOST_LISTED = 100


def pair(request: HttpRequest, a: int, b: int) -> HttpResponse:
    user = signed_in(request)
    assignment, first, second = access.get_pair(user, a, b)
    if request.method != "POST":
        return redirect("scans:pair", a, b)
    version = request.POST.get("version", "")
    try:
        with transaction.atomic():
            seen = decisions.seen_pair(assignment, first, second, int(version[:15]) if version.isdecimal() else -1)
            (saving.save_records if request.POST.get("action") == "records" else saving.save)(request, seen)
    except Refused as refusal:
        context = {"assignment": assignment, "a": first, "b": second}
        return render(request, "review/pair.html", context, status=saving.refuse(request, refusal)["status"])
    return redirect("scans:pair", a, b)


def group(request: HttpRequest, assignment_id: int, member: int) -> HttpResponse:
    user = signed_in(request)
    assignment = access.get_assignment(user, assignment_id)
    pairs = list(cases.in_group(assignment, member).select_related("a", "b").order_by("-score", "pk"))
    if not pairs:
        if not assignment.submissions.filter(pk=member).exists():
            raise Http404
        messages.error(request, gettext("That submission is no longer in a group, so nothing was saved for one."))
        return redirect(assignment)

    undecided = [case for case in pairs if case.decision == Decision.OPEN]
    reply: dict[str, Any] = {"status": 200}
    if request.method == "POST":
        chosen = pairs if request.POST.get("all") or not undecided else undecided
        try:
            if request.POST.get("state") == _state(pairs):
                seen = {case.pk: case.version for case in chosen}
            else:
                repeated = saving.just_saved(request, [case.pk for case in pairs])
                if request.POST.get("state") != _state(pairs, before=repeated):
                    raise decisions.Conflict(
                        gettext("The group changed meanwhile, so nothing was saved. Look again, then save.")
                    )
                seen = {case.pk: case.version - 1 for case in pairs if case.pk in repeated}
            saving.save(request, seen, in_bulk=True)
            return redirect(assignment)
        except Refused as refusal:
            reply = saving.refuse(request, refusal, in_bulk=True)
    context = {
        "assignment": assignment,
        "pairs": pairs[:MOST_LISTED],
        "count": len(pairs),
        "members": len({side for case in pairs for side in (case.a_id, case.b_id)}),
        "decided": len(pairs) - len(undecided),
        "state": _state(pairs),
        "decisions": Decision.choices,
    }
    return render(request, "review/group.html", context | reply, status=reply["status"])


def _state(pairs: list[Case], before: Collection[int] = ()) -> str:
    """A group can have more pairs than a form may have fields, so one digest stands for all their versions.

    The cases in `before` count as they were before their last change.
    """
    versions = sorted((case.pk, case.version - (case.pk in before)) for case in pairs)
    return hashlib.sha256(repr(versions).encode()).hexdigest()
