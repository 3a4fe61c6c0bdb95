"""What this app does for the apps below it."""

from django.template.loader import render_to_string

from webapp.courses.models import Assignment
from webapp.privacy.models import Expiry
from webapp.scans import hooks


@hooks.report_notice.implement
def expiry_notice(assignment: Assignment) -> str:
    return render_to_string("privacy/expiry.html", {"expiry": Expiry.objects.filter(assignment=assignment).first()})
