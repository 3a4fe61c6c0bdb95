"""The page on which a teacher refers students of an alike group."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from plagcheck.messages import Message
from webapp.accounts.roles import signed_in
from webapp.courses import access
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment
from webapp.review import saving
from webapp.review.alike import refer_members
from webapp.scans import alike
from webapp.scans.names import shown_names
from webapp.scans.rulings import Decision


def refer(request: HttpRequest, assignment_id: int, member: int) -> HttpResponse:
    user = signed_in(request)
    assignment = access.get_assignment(user, assignment_id)
    scan = assignment.scans.current().first()
    if not scan or not (members := alike.group_with(scan, member)):
        if not assignment.submissions.filter(pk=member).exists():
            raise Http404
        messages.error(request, _("That submission is no longer in an alike group, so nobody was referred."))
        return redirect(assignment)

    status, ticked = 200, set(request.POST.getlist("member"))
    if request.method == "POST":
        try:
            refer_members(user, scan, [pk for pk in members if str(pk) in ticked], request.POST.get("note", ""))
            messages.success(request, _("Referred. Each student is in the queue beside the closest of the others."))
            return redirect(assignment)
        except Refused as refusal:
            status = saving.refuse(request, refusal)["status"]
    names, referred = shown_names(request, scan), _referred(assignment)
    context = {
        "assignment": assignment,
        "why": Message("matching.alike", count=len(members)),
        "members": [
            {"pk": pk, "name": names[pk], "ticked": str(pk) in ticked, "referred": pk in referred}
            for pk in sorted(members, key=lambda pk: names[pk].casefold())
        ],
    }
    return render(request, "review/alike.html", context, status=status)


def _referred(assignment: Assignment) -> set[int]:
    return {
        side for sides in assignment.cases.filter(decision=Decision.REFERRED).values_list("a", "b") for side in sides
    }
