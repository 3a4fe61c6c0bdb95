"""Each person's own emails, which is where they are read when there is no mail server."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.hiding import names_hidden
from webapp.mail import notify
from webapp.mail.letters import readable_by, write
from webapp.scans.models import Scan

PAGE_SIZE = 25


def outbox(request: HttpRequest) -> HttpResponse:
    emails = readable_by(signed_in(request)).select_related("assignment__course")
    page = Paginator(emails, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "mail/outbox.html", {"page": page, "mail_server": bool(settings.EMAIL_URL)})


def email(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(readable_by(signed_in(request)), pk=pk)
    letter = write(found, hide_names=names_hidden(request))
    if letter is None:
        raise Http404
    return render(request, "mail/email.html", {"email": found, "letter": letter})


@require_POST
def email_report(request: HttpRequest, scan_id: int) -> HttpResponse:
    user = signed_in(request)
    scan = get_object_or_404(Scan, assignment__in=access.assignments(user), published_at__isnull=False, pk=scan_id)
    notify.email_report(scan, user)
    audit.record(user, audit.Action.EXPORT, scan, format="email")
    if settings.EMAIL_URL:
        messages.success(request, f"The report is on its way to {user.email}.")
    else:
        messages.success(request, "This site has no mail server, so the report is under Emails in your account menu.")
    return redirect(scan)
