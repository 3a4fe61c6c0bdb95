"""What the students of a case are called, with names shown or hidden."""

from django.http import HttpRequest
from django.utils.translation import gettext

from webapp.courses.hiding import alias, names_hidden
from webapp.review.records import Party


def party_name(request: HttpRequest, party: Party) -> str:
    return party_alias(party) if names_hidden(request) else party.student.name


def party_alias(party: Party) -> str:
    """That of their submission, so that the form and the two texts agree on who is who."""
    if party.submission is None:
        return gettext("A former author")
    if not party.in_group:
        return alias(party.submission.pk)
    members = sorted(student.pk for student in party.submission.students.all())
    place = {"alias": alias(party.submission.pk), "number": members.index(party.student.pk) + 1}
    return gettext("%(alias)s, member %(number)d") % place
