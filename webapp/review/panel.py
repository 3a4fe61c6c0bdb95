"""The form with which a pair is decided, and its history."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from webapp.accounts.roles import signed_in
from webapp.courses.models import Assignment, Submission
from webapp.review import cases, queue
from webapp.scans.rulings import Decision, Outcome


def render(request: HttpRequest, assignment: Assignment, a: Submission, b: Submission) -> str:
    user = signed_in(request)
    case = cases.find_or_blank(assignment, a, b)
    action = request.POST.get("action", "")
    stray = action.startswith("outcome:") and not case.referred
    context = {
        "case": case,
        # After a refusal, the forms stay as the person had filled them in, whatever a colleague has saved.
        "decision": action if action.startswith("decide:") else "" if stray else f"decide:{case.decision}",
        "outcome": action if action.startswith("outcome:") else f"outcome:{case.outcome}",
        "assignee": request.POST.get("assignee", f"assign:{case.assignee_id or ''}"),
        "action": reverse("review:pair", args=[a.pk, b.pk]),
        "history": case.history.select_related("actor").reverse() if case.version else [],
        "recurrences": cases.recurrences(assignment, a, b),
        "next": queue.next_referral(user) if case.outcome and user.can_review else None,
        "reviewers": queue.reviewers(),
        "decisions": Decision.choices,
        "outcomes": Outcome.choices,
    }
    return render_to_string("review/panel.html", context, request)
