"""Deciding on one pair or one group: for the course's teachers as well as for reviewers."""

import hashlib

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from webapp.accounts.roles import signed_in
from webapp.courses import access
from webapp.review import cases, decisions
from webapp.review.forms import ActionForm, refuse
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
            messages.success(request, ActionForm(request.POST).apply(user, seen))
    except decisions.Refused as refusal:
        context = {"assignment": assignment, "a": first, "b": second}
        return render(request, "review/pair.html", context, status=refuse(request, refusal))
    return redirect("scans:pair", a, b)


def group(request: HttpRequest, assignment_id: int, member: int) -> HttpResponse:
    user = signed_in(request)
    assignment = access.get_assignment(user, assignment_id)
    pairs = list(cases.in_group(assignment, member).select_related("a", "b").order_by("-score", "pk"))
    if not pairs:
        if not assignment.submissions.filter(pk=member).exists():
            raise Http404
        messages.error(request, "That submission is no longer in a group, so nothing was saved for one.")
        return redirect(assignment)

    # A group can have more pairs than a form may have fields, so one digest stands for all their versions.
    state = hashlib.sha256(repr(sorted((case.pk, case.version) for case in pairs)).encode()).hexdigest()
    undecided = [case for case in pairs if case.decision == Decision.OPEN]
    status = 200
    if request.method == "POST":
        chosen = pairs if request.POST.get("all") or not undecided else undecided
        try:
            if request.POST.get("state") != state:
                raise decisions.Conflict("The group changed meanwhile, so nothing was saved. Look again, then save.")
            seen = {case.pk: case.version for case in chosen}
            messages.success(request, ActionForm(request.POST).apply(user, seen))
            return redirect(assignment)
        except decisions.Refused as refusal:
            status = refuse(request, refusal)
    context = {
        "assignment": assignment,
        "pairs": pairs[:MOST_LISTED],
        "count": len(pairs),
        "members": len({side for case in pairs for side in (case.a_id, case.b_id)}),
        "decided": len(pairs) - len(undecided),
        "state": state,
        "decisions": Decision.choices,
    }
    return render(request, "review/group.html", context, status=status)
