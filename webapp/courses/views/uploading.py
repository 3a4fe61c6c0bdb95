"""The server's side of upload.js: POST a form with a manifest, PUT each chunk, then POST to finish."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from webapp.accounts.roles import signed_in
from webapp.courses import access, uploads
from webapp.courses.errors import NoSpace, Refused
from webapp.courses.forms import UploadForm
from webapp.courses.models import Kind, Upload
from webapp.courses.views.common import cleaned, reporting


@require_POST
def begin(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    assignment, form = access.get_assignment(user, pk), UploadForm(request.POST, request.FILES)
    try:
        data = cleaned(form)
        return carry_on(request, form, uploads.begin(assignment, user, data["files"], data["grouping"]))
    except Refused as refusal:
        return refuse(request, refusal, reverse("courses:submissions", args=[pk]))


def carry_on(request: HttpRequest, form: UploadForm, upload: Upload) -> HttpResponse:
    has_work = any(file["kind"] == Kind.WORK for file in upload.manifest)
    next_page = reverse("scans:report" if has_work else "courses:materials", args=[upload.assignment_id])
    if "manifest" in request.FILES:
        url = reverse("courses:upload", args=[upload.pk])
        return JsonResponse({"url": url, "chunkSize": uploads.CHUNK_SIZE, "next": next_page})
    uploads.send(upload, signed_in(request), (file for _, file in form.attached()))
    return redirect(next_page)


def refuse(request: HttpRequest, refusal: Refused, back: str) -> HttpResponse:
    if "manifest" in request.FILES:
        return _error(refusal)
    messages.error(request, str(refusal))
    return redirect(back)


def _error(refusal: Refused) -> JsonResponse:
    return JsonResponse({"error": str(refusal)}, status=507 if isinstance(refusal, NoSpace) else 400)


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
            raise Refused("A chunk needs its offset.")
        return JsonResponse({"received": uploads.add_chunk(upload, int(offset), request.read(uploads.CHUNK_SIZE + 1))})
    except Refused as refusal:
        return _error(refusal)


@require_POST
def choose(request: HttpRequest, pk: int) -> HttpResponse:
    upload = access.get_upload(request.user, pk)
    with reporting(request, "Checking that assignment."):
        uploads.choose(upload, signed_in(request), request.POST.get("choice", ""))
    return redirect(upload.assignment)


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    upload = access.get_upload(request.user, pk)
    uploads.discard(upload)
    return redirect("courses:submissions", upload.assignment_id)
