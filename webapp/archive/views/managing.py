"""The admin's pages, and a course's choice to stay out."""

from typing import IO, cast

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from webapp.accounts.roles import admin_required, signed_in
from webapp.archive import libraries, switches, upkeep
from webapp.archive.models import Absence, Archive, Entry, Library
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.errors import Refused
from webapp.courses.names import short

PAGE = 50


@admin_required
def overview(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _import(request)
    context = {
        "archive": Archive.get(),
        "work": Entry.objects.filter(submission__isnull=False).count(),
        "absent": Absence.objects.count(),
        "libraries": Library.objects.annotate(size=Count("entries")).prefetch_related("imports").order_by("name"),
    }
    return render(request, "archive/overview.html", context)


def _import(request: HttpRequest) -> HttpResponse:
    name, files = request.POST.get("name", "").strip(), request.FILES.getlist("files")
    try:
        if not name or not files:
            raise Refused(_("Give the library a name, and choose at least one file."))
        named = [(short(file.name or ""), cast(IO[bytes], file)) for file in files]
        return redirect(libraries.receive(signed_in(request), name, named))
    except Refused as error:
        messages.error(request, str(error))
        return redirect("archive:overview")


@require_POST
@admin_required
def turn(request: HttpRequest) -> HttpResponse:
    if request.POST.get("to") in ("on", "off"):
        switches.turn(signed_in(request), on=request.POST["to"] == "on")
    return redirect("archive:overview")


@require_POST
@admin_required
@transaction.atomic
def rebuild(request: HttpRequest) -> HttpResponse:
    upkeep.start_rebuilding()
    audit.record(signed_in(request), audit.Action.SETTINGS, archive="rebuilt")
    return redirect("archive:overview")


@admin_required
def library(request: HttpRequest, pk: int) -> HttpResponse:
    found, unwanted = get_object_or_404(Library, pk=pk), request.POST.get("remove", "")
    if unwanted == "all":
        libraries.remove(signed_in(request), found)
        messages.success(request, _("The library was removed."))
        return redirect("archive:overview")
    if unwanted.isdecimal():
        libraries.remove(signed_in(request), found, found.entries.filter(pk=unwanted))
        messages.success(request, _("The document was removed."))
        return redirect(request.get_full_path())
    query = short(request.GET.get("q", "")).strip()
    entries = found.entries.filter(name__icontains=query) if query else found.entries.all()
    page = Paginator(entries.order_by("name").values("pk", "name"), PAGE).get_page(request.GET.get("page"))
    return render(request, "archive/library.html", {"library": found, "page": page, "q": query})


def course(request: HttpRequest, pk: int) -> HttpResponse:
    found = access.get_course(request.user, pk)
    if request.POST.get("to") in ("in", "out"):
        switches.set_absent(signed_in(request), found, absent=request.POST["to"] == "out")
        return redirect("archive:course", pk)
    absent = Absence.objects.filter(course=found).exists()
    return render(request, "archive/course.html", {"course": found, "archive": Archive.get(), "absent": absent})
