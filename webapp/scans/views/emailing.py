from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from webapp.accounts.roles import signed_in
from webapp.audit import log as audit
from webapp.courses import access
from webapp.scans import notify
from webapp.scans.models import Scan


@require_POST
def email_report(request: HttpRequest, scan_id: int) -> HttpResponse:
    user = signed_in(request)
    scan = get_object_or_404(Scan, assignment__in=access.assignments(user), published_at__isnull=False, pk=scan_id)
    notify.email_report(scan, user)
    audit.record(user, audit.Action.EXPORT, scan, format="email")
    if settings.EMAIL_URL:
        messages.success(request, gettext("The report is on its way to %(email)s.") % {"email": user.email})
    else:
        messages.success(
            request, gettext("This site has no mail server, so the report is under Emails in your account menu.")
        )
    return redirect(scan)
