"""How the pages that take an upload answer, to upload.js or to a plain form."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse

from webapp.accounts.roles import signed_in
from webapp.courses import uploads
from webapp.courses.errors import NoSpace, Refused
from webapp.courses.forms import UploadForm
from webapp.courses.models import Kind, Upload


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
        return as_json(refusal)
    messages.error(request, str(refusal))
    return redirect(back)


def as_json(refusal: Refused) -> JsonResponse:
    return JsonResponse({"error": str(refusal)}, status=507 if isinstance(refusal, NoSpace) else 400)
