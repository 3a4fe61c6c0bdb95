"""What has failed, and whether anything is there to try it again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from webapp.accounts.roles import admin_required, signed_in
from webapp.audit import log as audit
from webapp.courses.models import PendingDeletion
from webapp.jobs import workers
from webapp.mail import outbox
from webapp.review.health import failed_checks
from webapp.scans import pipeline

MOST_LISTED = 50


@admin_required
def system(request: HttpRequest) -> HttpResponse:
    context = {
        "health": workers.health(),
        "checks": failed_checks()[:MOST_LISTED],
        "check_count": failed_checks().count(),
        "emails": outbox.troubled()[:MOST_LISTED],
        "email_count": outbox.troubled().count(),
        "shredding": PendingDeletion.objects.exists(),
    }
    return render(request, "review/system.html", context)


@admin_required
@require_POST
def retry_checks(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    user = signed_in(request)
    scans = list(failed_checks() if pk is None else failed_checks().filter(pk=pk))
    for scan in scans:
        pipeline.start_check(scan.assignment, user)
        audit.record(user, audit.Action.RETRY, scan)
    messages.success(request, gettext("Checking again.") if scans else gettext("That has been tried again already."))
    return redirect("review:system")


@admin_required
@require_POST
def retry_emails(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    emails = list(outbox.troubled() if pk is None else outbox.troubled().filter(pk=pk))
    for email in emails:
        outbox.retry(email)
    if emails:
        audit.record(signed_in(request), audit.Action.RETRY, emails=len(emails))
    messages.success(request, gettext("Sending again.") if emails else gettext("That has been tried again already."))
    return redirect("review:system")
