"""Finding a student, and their history across courses."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from webapp.accounts.roles import reviewer_required, signed_in
from webapp.audit import log as audit
from webapp.courses.hiding import names_hidden
from webapp.review import history
from webapp.review.forms import StudentSearch
from webapp.review.models import Case, Record

ROWS = 50


@reviewer_required
def students(request: HttpRequest) -> HttpResponse:
    """Until somebody searches, it has the hearings of the open referrals."""
    form = StudentSearch(request.GET)
    q = "" if names_hidden(request) else form.chosen["q"]
    due = Record.objects.filter(case__in=Case.objects.awaiting_outcome(), outcome="").exclude(hearing_on=None)
    hearings = due.select_related("student", "case__assignment__course").order_by("hearing_on", "pk")
    page = Paginator(history.search(q) if q else hearings, ROWS).get_page(request.GET.get("page"))
    return render(request, "review/students.html", {"form": form, "q": q, "page": page})


@reviewer_required
def student(request: HttpRequest, pk: int) -> HttpResponse:
    found = history.get_student(pk)
    audit.record_visit(signed_in(request), found, "history")
    occasions = history.of(found.person_id)
    context = {
        "student": found,
        "referrals": [each for each in occasions if each.is_referral],
        "others": [each for each in occasions if not each.is_referral],
    }
    return render(request, "review/student.html", context)
