from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from webapp.accounts.roles import admin_required
from webapp.courses.hiding import names_hidden
from webapp.review import audit_search
from webapp.review.forms import AuditFilter


@admin_required
def audit_log(request: HttpRequest) -> HttpResponse:
    form = AuditFilter(request.GET)
    entries = audit_search.search(**form.chosen, names_hidden=names_hidden(request))
    older = entries[-1].pk if len(entries) == audit_search.PAGE else None
    return render(request, "review/audit.html", {"form": form, "older": older, "lines": audit_search.describe(entries)})
