"""The emails about a request to release work. They name no student, and tell the asker nothing of the other course."""

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from webapp.archive import releases
from webapp.archive.models import Release
from webapp.courses import access
from webapp.courses.models import Assignment
from webapp.links import absolute
from webapp.mail import kinds
from webapp.mail.letter import Letter, Link
from webapp.mail.models import Email


def _asked(email: Email, request: HttpRequest | None) -> Letter | None:
    release = email.user and releases.to_answer(email.user).filter(pk=email.details["release"]).first()
    if not isinstance(release, Release):
        return None
    assignment = release.work.assignment
    return Letter(
        subject=gettext("A colleague asks to see a piece of work from %(assignment)s") % {"assignment": assignment},
        about=assignment.course.name,
        title=assignment.name,
        paragraphs=[
            gettext("Work in another course is similar to work here. Its teacher asks to see the two together."),
            gettext("They see nothing of it unless you or a reviewer release it."),
        ],
        action=Link(gettext("Answer the request"), absolute("archive:requests")),
        footer=gettext("You get this because you can release this work."),
    )


def _answered(email: Email, request: HttpRequest | None) -> Letter:
    assignment = Assignment.objects.get(emails=email)
    released = gettext(
        "The work that you asked to see has been released, and the report now shows the two side by side."
    )
    declined = gettext("The work that you asked to see was not released. A reviewer can still release it.")
    return Letter(
        subject=gettext("Your request about %(assignment)s has an answer") % {"assignment": assignment},
        about=assignment.course.name,
        title=assignment.name,
        paragraphs=[released if email.details["released"] else declined],
        action=Link(gettext("Open the report"), absolute("scans:report", assignment.pk)),
        footer=gettext("You get this because you asked."),
    )


kinds.add(
    releases.ASKED,
    gettext_lazy("Request to release work"),
    _asked,
    lambda user: Q() if user.can_review else access.emails(user),
)
kinds.add(releases.ANSWERED, gettext_lazy("Answer to a request"), _answered, access.emails)
