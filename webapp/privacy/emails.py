"""The warning that an assignment is about to be deleted."""

from datetime import date

from django.http import HttpRequest
from django.utils.dateformat import format as format_date

from webapp.courses import access
from webapp.courses.models import Assignment
from webapp.links import absolute
from webapp.mail import kinds, outbox
from webapp.mail.letter import DAY, Letter, Link
from webapp.mail.models import Email

RETENTION = "retention"


def retention_warning(assignment: Assignment, delete_on: date) -> None:
    teachers = assignment.course.teachers.filter(is_active=True)
    key = f"retention {assignment.pk} {delete_on}"
    outbox.add_for(teachers, RETENTION, about=assignment, details={"on": delete_on.isoformat()}, key=key)


def _retention(email: Email, _: HttpRequest | None) -> Letter:
    assignment = Assignment.objects.get(emails=email)
    day = format_date(date.fromisoformat(email.details["on"]), DAY)
    return Letter(
        subject=f"{assignment} will be deleted on {day}",
        about=assignment.course.name,
        title=assignment.name,
        paragraphs=[
            f"This assignment reaches the end of the site’s retention period. On {day} it will be deleted for good, "
            "with its files, report and decisions.",
            "Download whatever you need to keep before then. Nothing is deleted while a referral is open.",
        ],
        action=Link("Open the report", absolute("scans:report", assignment.pk)),
        footer="You get this because you teach this course.",
    )


kinds.add(RETENTION, "Retention warning", _retention, readable=access.emails)
