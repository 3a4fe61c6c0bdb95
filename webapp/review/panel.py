"""The form with which a pair is decided, and its history."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from webapp.accounts.roles import signed_in
from webapp.courses.models import Assignment, Submission
from webapp.review import cases, history, queue, record_forms, records
from webapp.review.names import party_name
from webapp.scans.rulings import Decision, Outcome


def render(request: HttpRequest, assignment: Assignment, a: Submission, b: Submission) -> str:
    user = signed_in(request)
    case = cases.find_or_blank(assignment, a, b)
    action = request.POST.get("action", "")
    stray = action.startswith(("outcome:", "records")) and not case.referred
    # In the order of the page's two texts.
    parties = sorted(records.parties(case), key=lambda party: [a, b, None].index(party.submission))
    authors = records.authors(case) if user.can_review and case.pk else []
    upheld = history.upheld_elsewhere(case, [party.student.person_id for party in authors]) if authors else {}
    names = {party.student.pk: party_name(request, party) for party in parties}
    events = case.history.select_related("actor").reverse() if case.version else []
    context = {
        "assignment": assignment,
        "case": case,
        # After a refusal, the forms stay as the person had filled them in, whatever a colleague has saved.
        "decision": action if action.startswith("decide:") else "" if stray else f"decide:{case.decision}",
        "outcome": action if action.startswith("outcome:") else f"outcome:{case.outcome}",
        "students": record_forms.shown(parties, request.POST),
        "assignee": request.POST.get("assignee", f"assign:{case.assignee_id or ''}"),
        "action": reverse("review:pair", args=[a.pk, b.pk]),
        "judged": case.outcome or any(party.record.outcome for party in parties),
        "histories": [(party, upheld[party.student.person_id]) for party in authors],
        "history": [(event, names.get(event.student_id or 0)) for event in events],
        "recurrences": cases.recurrences(user, assignment, a, b),
        "next": queue.next_referral(user) if case.outcome and user.can_review else None,
        "reviewers": queue.reviewers(),
        "decisions": Decision.choices,
        "outcomes": Outcome.choices,
    }
    return render_to_string("review/panel.html", context, request)
