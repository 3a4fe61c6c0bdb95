from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect

from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access, downloads, tables
from webapp.courses.errors import Refused
from webapp.courses.forms import ColumnsForm
from webapp.courses.views.common import render_names


def columns(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    table = access.get_table(user, pk)
    form = ColumnsForm(table, request.POST or None)
    if form.is_valid():
        try:
            tables.correct(user, table, form.chosen())
            return redirect("courses:submissions", table.assignment_id)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    audit.record(user, audit.Action.VIEW, table.assignment, page="columns")
    return render_names(request, "courses/columns.html", {"assignment": table.assignment, "table": table, "form": form})


def download(request: HttpRequest, pk: int) -> FileResponse:
    return downloads.original_table(request, pk)
