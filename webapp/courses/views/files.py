"""Who handed in what."""

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Lower
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from webapp.accounts.roles import signed_in
from webapp.courses import access, editing
from webapp.courses.forms import UploadForm
from webapp.courses.models import Assignment, Document, Kind, Submission, Upload
from webapp.courses.views.common import attachment, page_of, reporting, searched, ticked
from webapp.review import audit
from webapp.scans.models import Result

UNREAD = Document.objects.filter(submission=OuterRef("pk"), state=Document.State.UNREAD, included=True)
NOT_COMPARED = Result.objects.filter(submission=OuterRef("pk"), scan__assignment=OuterRef("assignment")).exclude(
    status=Result.Status.COMPARED
)
SHOWN = {
    "": Q(removed=False),
    "problems": Q(Exists(UNREAD) | Exists(NOT_COMPARED), removed=False),
    "removed": Q(removed=True),
}


def submissions(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    work = assignment.submissions.filter(kind=Kind.WORK)
    if request.method == "POST":
        _act_on(request, list(work.filter(pk__in=ticked(request, "submission")).order_by(Lower("name"), "pk")))
        return redirect(request.get_full_path())
    show = request.GET.get("show", "") if request.GET.get("show") in SHOWN else ""
    rows = work.filter(SHOWN[show])
    if query := searched(request):
        files = Document.objects.filter(submission=OuterRef("pk"), name__icontains=query)
        rows = rows.filter(Q(name__icontains=query) | Exists(files))
    context = {
        "assignment": assignment,
        "page": page_of(request, with_files(rows)),
        "counts": work.aggregate(**{name or "all": Count("pk", filter=shown) for name, shown in SHOWN.items()}),
        "show": show,
        "query": query,
        "form": UploadForm(),
        "tables": assignment.tables.only("name", "assignment"),
        "uploads": assignment.uploads.defer("manifest").order_by("-pk")[:5],
        "busy": is_busy(assignment),
    }
    return render(request, "courses/submissions.html", context)


def _act_on(request: HttpRequest, chosen: list[Submission]) -> None:
    user, action = signed_in(request), request.POST.get("action")
    if action == "merge":
        with reporting(request, "Merged into one submission."):
            editing.merge(user, chosen)
    elif action == "remove":
        with reporting(request, "Removed from the check. The files are kept under “Removed”."):
            editing.set_removed(user, chosen, True)
    elif action == "restore":
        with reporting(request, "Put back into the check."):
            editing.set_removed(user, chosen, False)


def with_files(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """In order of name, with what file_list.html shows and without the texts."""
    documents = Prefetch("documents", Document.objects.defer("text", "facts", "notices"), to_attr="files")
    problem = Subquery(NOT_COMPARED.exclude(status=Result.Status.UNREAD).values("reason")[:1])
    return submissions.annotate(problem=problem).prefetch_related(documents).order_by(Lower("name"), "pk")


def is_busy(assignment: Assignment) -> bool:
    """Whether the lists of files are about to change by themselves."""
    return assignment.scans.filter(state="running").exists() and (
        assignment.uploads.filter(state=Upload.State.RECEIVED).exists()
        or Document.objects.filter(submission__assignment=assignment, state=Document.State.WAITING).exists()
    )


def download(request: HttpRequest, pk: int) -> FileResponse:
    document = access.get_document(request.user, pk)
    response = attachment(document.file, document.name)
    audit.record(signed_in(request), audit.Action.EXPORT, document.submission, format="original")
    return response
