"""The warning that an assignment is about to be deleted."""

from datetime import date

from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from webapp.courses import access
from webapp.courses.models import Assignment
from webapp.links import absolute
from webapp.local import long_day
from webapp.mail import kinds, outbox
from webapp.mail.letter import Letter, Link
from webapp.mail.models import Email

RETENTION = "retention"


def retention_warning(assignment: Assignment, delete_on: date) -> None:
    teachers = assignment.course.teachers.filter(is_active=True)
    key = f"retention {assignment.pk} {delete_on}"
    outbox.add_for(teachers, RETENTION, about=assignment, details={"on": delete_on.isoformat()}, key=key)


def _retention(email: Email, _: HttpRequest | None) -> Letter:
    assignment = Assignment.objects.get(emails=email)
    facts = {"assignment": assignment, "day": long_day(date.fromisoformat(email.details["on"]))}
    return Letter(
        subject=gettext("%(assignment)s will be deleted on %(day)s") % facts,
        about=assignment.course.name,
        title=assignment.name,
        paragraphs=[
            gettext(
                "This assignment reaches the end of the site’s retention period. On %(day)s it will be deleted "
                "for good, with its files, report and decisions."
            )
            % facts,
            gettext("Download whatever you need to keep before then. Nothing is deleted while a referral is open."),
        ],
        action=Link(gettext("Open the report"), absolute("scans:report", assignment.pk)),
        footer=gettext("You get this because you teach this course."),
    )


kinds.add(RETENTION, gettext_lazy("Retention warning"), _retention, readable=access.emails)
