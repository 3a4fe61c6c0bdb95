"""Deleting is for good, so each kind asks first."""

from collections.abc import Callable
from typing import TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from webapp.accounts.models import User
from webapp.accounts.roles import signed_in
from webapp.courses import access
from webapp.courses.hiding import shown_name
from webapp.courses.models import Assignment, Course, Kind, Submission
from webapp.privacy import deletion

Target = TypeVar("Target", Course, Assignment, Submission)

# The question, and the news, for each kind of thing.
WORDING = {
    "course": (_("Delete this course?"), _("The course is deleted.")),
    "assignment": (_("Delete this assignment?"), _("The assignment is deleted.")),
    Kind.WORK: (_("Delete this submission?"), _("The submission is deleted.")),
    Kind.TEMPLATE: (_("Delete this template?"), _("The template is deleted.")),
    Kind.SOURCE: (_("Delete this source?"), _("The source is deleted.")),
    Kind.REFERENCE: (_("Delete this reference?"), _("The reference is deleted.")),
}


def course(request: HttpRequest, pk: int) -> HttpResponse:
    course = access.get_course(request.user, pk)
    count = Submission.objects.filter(assignment__course=course, kind=Kind.WORK).count()
    back = reverse("courses:settings", args=[pk])
    return _ask(request, course, deletion.delete_course, back, "/", what="course", count=count)


def assignment(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    count, back = assignment.submissions.filter(kind=Kind.WORK).count(), assignment.course.get_absolute_url()
    return _ask(request, assignment, deletion.delete_assignment, back, back, what="assignment", count=count)


def submission(request: HttpRequest, pk: int) -> HttpResponse:
    submission = access.get_submission(request.user, pk)
    is_work = submission.kind == Kind.WORK
    back = reverse("courses:submissions" if is_work else "courses:materials", args=[submission.assignment_id])
    from_table = submission.assignment.tables.filter(kind=submission.kind).exists()
    name = shown_name(request, submission)
    return _ask(
        request,
        submission,
        deletion.delete_submission,
        back,
        back,
        what=submission.kind,
        name=name,
        from_table=from_table,
    )


def _ask(
    request: HttpRequest,
    target: Target,
    delete: Callable[[User, Target], object],
    back: str,
    after: str,
    what: str,
    **context: object,
) -> HttpResponse:
    question, news = WORDING[what]
    if request.method != "POST":
        return render(
            request, "privacy/delete.html", {"name": target.name, "back": back, "question": question, **context}
        )
    try:
        delete(signed_in(request), target)
    except deletion.OpenReferral as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    messages.success(request, str(news))
    return redirect(after)
