"""Who handed in what."""

from django.db.models import Count, Exists, OuterRef, Q
from django.db.models.functions import Lower
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from webapp.accounts.roles import signed_in
from webapp.courses import access, downloads, editing, hooks
from webapp.courses.forms import UploadForm
from webapp.courses.listing import is_busy, with_files
from webapp.courses.models import Document, Kind, Submission
from webapp.courses.searching import submissions_matching
from webapp.courses.views import whose
from webapp.courses.views.common import page_of, reporting, searched, ticked

UNREAD = Document.objects.filter(submission=OuterRef("pk"), state=Document.State.UNREAD, included=True)


def submissions(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    work = assignment.submissions.filter(kind=Kind.WORK, merged_into=None)
    if request.method == "POST":
        _act_on(request, list(work.filter(pk__in=ticked(request, "submission")).order_by(Lower("name"), "pk")))
        return redirect(request.get_full_path())
    views = {
        "": Q(removed=False),
        "problems": Q(Exists(UNREAD) | hooks.not_compared(), removed=False),
        "removed": Q(removed=True),
    }
    show = request.GET.get("show", "") if request.GET.get("show") in views else ""
    rows = work.filter(views[show])
    if query := searched(request):
        rows = rows.filter(pk__in=submissions_matching(work, query))
    context = {
        "assignment": assignment,
        "page": page_of(request, with_files(rows)),
        "counts": work.aggregate(**{name or "all": Count("pk", filter=shown) for name, shown in views.items()}),
        "show": show,
        "query": query,
        "form": UploadForm(),
        "tables": assignment.tables.only("name", "assignment"),
        "uploads": assignment.uploads.defer("manifest").order_by("-pk")[:5],
        "in_doubt": set(hooks.in_doubt(assignment).values_list("pk", flat=True)),
        "busy": is_busy(assignment),
    }
    return render(request, "courses/submissions.html", context)


def _act_on(request: HttpRequest, chosen: list[Submission]) -> None:
    user, action = signed_in(request), request.POST.get("action")
    if action == "merge":
        with reporting(request, gettext("Merged into one submission.")):
            whose.merge(request, chosen)
    elif action == "remove":
        with reporting(request, gettext("Removed from the check. The files are kept under “Removed”.")):
            editing.set_removed(user, chosen, True)
    elif action == "restore":
        with reporting(request, gettext("Put back into the check.")):
            editing.set_removed(user, chosen, False)


def download(request: HttpRequest, pk: int) -> FileResponse:
    return downloads.original(request, pk)
