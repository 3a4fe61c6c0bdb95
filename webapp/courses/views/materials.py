from typing import Any

from django.core.paginator import Page
from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.functions import Left
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access, editing
from webapp.courses import materials as actions
from webapp.courses.errors import cleaned
from webapp.courses.forms import TextForm
from webapp.courses.hiding import blanker
from webapp.courses.listing import is_busy, with_files
from webapp.courses.models import Assignment, Course, Document, Kind
from webapp.courses.views.common import page_of, reporting, ticked

QUOTED = 400  # characters of each template
MOST_EARLIER = 300  # an admin may see thousands of assignments; the list offers the nearest and newest


def materials(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    assignment = access.get_assignment(user, pk)
    if request.method == "POST":
        kind = request.POST.get("kind")
        kind = kind if kind in (Kind.TEMPLATE, Kind.REFERENCE) else Kind.SOURCE
        removed = request.POST.get("action") == "remove"
        with reporting(request, gettext("Removed from the check.") if removed else gettext("Put back into the check.")):
            editing.set_removed(user, list(assignment.submissions.filter(kind=kind)), removed)
        return redirect("courses:materials", pk)
    offered = Assignment.objects.select_related("course").annotate(
        chosen=Exists(assignment.earlier.filter(pk=OuterRef("pk"))),
        here=Q(course=assignment.course_id),
        own=Exists(Course.objects.filter(pk=OuterRef("course"), teachers=user)),
    )
    offered = offered.filter(Q(chosen=True) | Q(course__in=access.courses(user))).exclude(pk=pk)
    references = assignment.submissions.filter(kind=Kind.REFERENCE)
    context = {
        "assignment": assignment,
        "templates": _templates(request, assignment),
        "in_use": set(assignment.submissions.filter(removed=False).values_list("kind", flat=True).distinct()),
        "page": page_of(request, with_files(assignment.submissions.filter(kind=Kind.SOURCE)), 20),
        "offered": offered.order_by("-chosen", "-here", "-own", "-pk")[:MOST_EARLIER],
        "template_form": TextForm(initial={"kind": Kind.TEMPLATE}, auto_id="template_%s"),
        "source_form": TextForm(initial={"kind": Kind.SOURCE}, auto_id="source_%s"),
        "references": page_of(request, with_files(references), 20, "references"),
        "reference_form": TextForm(initial={"kind": Kind.REFERENCE}, auto_id="reference_%s"),
        "busy": is_busy(assignment),
    }
    return render(request, "courses/materials.html", context)


def _templates(request: HttpRequest, assignment: Assignment) -> Page[Any]:
    """Each with its first words, which are a student's where a passage was set aside."""
    texts = Document.objects.filter(submission=OuterRef("pk"), included=True).values_list(Left("text", 2 * QUOTED))
    templates = with_files(assignment.submissions.filter(kind=Kind.TEMPLATE)).annotate(opening=Subquery(texts[:1]))
    page = page_of(request, templates, 20, "templates")
    if page:
        audit.record(signed_in(request), audit.Action.VIEW, assignment, page="templates")
        blank = blanker(request, assignment.pk)
        for template in page:
            template.opening = Truncator(blank(template.opening or "")).chars(QUOTED)
    return page


@require_POST
def add_text(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    with reporting(request, gettext("Added.")):
        actions.add_text(assignment, signed_in(request), **cleaned(TextForm(request.POST)))
    return redirect("courses:materials", pk)


@require_POST
def set_earlier(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    with reporting(request, gettext("Saved.")):
        chosen = Assignment.objects.filter(pk__in=ticked(request, "earlier"))
        actions.set_earlier(assignment, signed_in(request), chosen)
    return redirect("courses:materials", pk)
