"""The server's side of upload.js: POST a form with a manifest, PUT each chunk, then POST to finish."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from webapp.accounts.roles import signed_in
from webapp.courses import access, uploads
from webapp.courses.errors import Refused, cleaned
from webapp.courses.forms import UploadForm
from webapp.courses.views.common import reporting, ticked
from webapp.courses.views.replies import as_json, carry_on, refuse


@require_POST
def begin(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    assignment, form = access.get_assignment(user, pk), UploadForm(request.POST, request.FILES)
    try:
        data = cleaned(form)
        chosen = ticked(request, "submission")[:1]
        whose = get_object_or_404(assignment.submissions, pk__in=chosen, merged_into=None) if chosen else None
        replaces = request.POST.get("others") == "replace"
        upload = uploads.begin(assignment, user, data["files"], data["grouping"], submission=whose, replaces=replaces)
        return carry_on(request, form, upload)
    except Refused as refusal:
        return refuse(request, refusal, reverse("courses:submissions", args=[pk]))


@require_http_methods(["PUT", "POST"])
def receive(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    upload = access.get_upload(user, pk)
    try:
        if request.method == "POST":
            uploads.finish(upload, user)
            return JsonResponse({"received": upload.size})
        offset = request.GET.get("offset", "")
        if not offset.isdecimal() or len(offset) > 18:
            raise Refused(gettext("A chunk needs its offset."))
        return JsonResponse({"received": uploads.add_chunk(upload, int(offset), request.read(uploads.CHUNK_SIZE + 1))})
    except Refused as refusal:
        return as_json(refusal)


@require_POST
def choose(request: HttpRequest, pk: int) -> HttpResponse:
    upload = access.get_upload(request.user, pk)
    with reporting(request, gettext("Checking that assignment.")):
        uploads.choose(upload, signed_in(request), request.POST.get("choice", ""))
    return redirect(upload.assignment)


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    upload = access.get_upload(request.user, pk)
    uploads.discard(upload)
    return redirect("courses:submissions", upload.assignment_id)
