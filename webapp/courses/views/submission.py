"""One submission's files, and the corrections that can be made to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext

from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access, editing, offers
from webapp.courses.errors import cleaned
from webapp.courses.forms import NameForm
from webapp.courses.models import Submission
from webapp.courses.names import short
from webapp.courses.views import whose
from webapp.courses.views.common import page_of, render_names, reporting, ticked


def submission(request: HttpRequest, pk: int) -> HttpResponse:
    submission = access.get_submission(request.user, pk)
    if "offer" in request.POST:
        with reporting(request, gettext("The report is being brought up to date.")):
            offers.answer(signed_in(request), submission, request.POST["offer"])
        return redirect(submission.assignment)
    if submission.merged_into_id:
        return redirect("courses:submission", submission.merged_into_id)
    if request.method == "POST":
        _act_on(request, submission)
        return redirect("courses:submission", pk)
    audit.record(signed_in(request), audit.Action.VIEW, submission, page="files")  # a notice can quote the text
    others = submission.assignment.submissions.filter(kind=submission.kind, removed=False).exclude(pk=pk)
    context = {
        "assignment": submission.assignment,
        "submission": submission,
        "page": page_of(request, submission.documents.defer("text", "facts")),
        "form": NameForm(initial={"name": submission.name}),
        "others": others.order_by("name", "pk").values_list("pk", "name"),
    }
    return render_names(request, "courses/submission.html", context)


def _act_on(request: HttpRequest, submission: Submission) -> None:
    user, action = signed_in(request), request.POST.get("action")
    documents = submission.documents.defer("text")
    chosen = documents.filter(pk__in=ticked(request, "document"))
    if action == "rename":
        with reporting(request, gettext("Renamed.")):
            editing.rename(user, submission, cleaned(NameForm(request.POST))["name"])
    elif action == "merge":
        others = submission.assignment.submissions.filter(pk__in=ticked(request, "other")).exclude(pk=submission.pk)
        with reporting(request, gettext("Merged into this submission.")):
            whose.merge(request, [submission, *others])
    elif action == "split":
        with reporting(request, gettext("Split off.")):
            editing.split(user, submission, list(chosen), short(request.POST.get("name", "").strip()))
    elif action == "split_all":
        with reporting(request, gettext("Each file is now a submission of its own.")):
            editing.split(user, submission, list(documents))
    elif action in ("remove", "restore"):
        with reporting(
            request, gettext("Removed from the check.") if action == "remove" else gettext("Put back into the check.")
        ):
            editing.set_removed(user, [submission], action == "remove")
    elif switch := {"include", "leave_out"}.intersection(request.POST):
        name = switch.pop()
        document = get_object_or_404(documents, pk__in=ticked(request, name)[:1])
        with reporting(
            request, gettext("That file counts now.") if name == "include" else gettext("That file no longer counts.")
        ):
            editing.set_included(user, document, name == "include")
