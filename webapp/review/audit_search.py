"""Reading the audit log. Names are looked up as it is read, so whatever has been deleted shows as a number."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from webapp.accounts.models import Invitee, User
from webapp.audit.models import AuditEntry, AuditSubject
from webapp.courses.hiding import has_alias
from webapp.courses.models import Assignment, Course, Student, Submission
from webapp.review.lookups import containing
from webapp.review.period import midnight

# In the order in which a line shows them.
NAMED: dict[str, Any] = {
    "user": User,
    "invitee": Invitee,
    "student": Student,
    "submission": Submission,
    "assignment": Assignment,
    "course": Course,
}
PLACES = ("assignment", "course")
PAGE = 50
RECENT = 2000  # a search that fits much of the log fills its page from so many entries, and reads no further
MOST_SHOWN = 4  # a decision on a large group has hundreds of subjects


@dataclass(frozen=True)
class Subject:
    kind: str
    key: int
    thing: Any  # None once it is deleted


@dataclass(frozen=True)
class Line:
    entry: AuditEntry
    subjects: list[Subject]
    more: int
    places: list[Subject]


def search(
    q: str = "",
    action: str = "",
    actor: int | None = None,
    since: date | None = None,
    until: date | None = None,
    before: int | None = None,
    *,
    names_hidden: bool = False,
) -> list[AuditEntry]:
    """A page of entries, newest first, from below the id `before`. Nothing is counted, since the log only grows.

    `q` is part of a name or an address, or a kind and a number such as "submission 12". While names are hidden,
    an alias finds a student's work and their name does not, since the entries found would give the alias away.
    """
    entries = AuditEntry.objects.select_related("actor").order_by("-pk")
    if action:
        entries = entries.filter(action=action)
    if actor:
        entries = entries.filter(actor=actor)
    if since:
        entries = entries.filter(at__gte=midnight(since))
    if until and until < timezone.localdate():
        entries = entries.filter(at__lt=midnight(until + timedelta(days=1)))
    if before:
        entries = entries.filter(pk__lt=before)
    if not q:
        return list(entries[:PAGE])
    newest = entries.values_list("pk", flat=True).first() or 0
    for ids in ((newest - RECENT, newest), (0, newest)):
        found = list(entries.filter(_about(q, ids, names_hidden), pk__range=ids)[:PAGE])
        if len(found) == PAGE:
            break
    return found


def _about(q: str, ids: tuple[int, int], names_hidden: bool) -> Q:
    if (numbered := re.fullmatch(r"([a-z]+) #?([0-9]{1,15})", q.lower())) and numbered[1] in NAMED:
        exact = Q(kind=numbered[1], key=numbered[2])
    else:
        exact = Q(pk__in=[])
    named = containing(q, "name")
    people = User.objects.filter(containing(q, "name", "email"))
    students = Student.objects.filter(Q(pk__in=[]) if names_hidden else containing(q, "name", "email"))
    work = has_alias(q.rpartition(" ")[2]) if names_hidden else named | Q(students__in=students)
    found: dict[str, QuerySet[Any]] = {
        "user": people,
        "invitee": Invitee.objects.filter(containing(q, "email")),
        "student": students,
        "submission": Submission.objects.filter(work),
        "assignment": Assignment.objects.filter(named),
        "course": Course.objects.filter(named),
    }
    subjects = AuditSubject.objects.filter(entry__gte=ids[0], entry__lte=ids[1]).order_by().values("entry")
    kinds = [subjects.filter(kind=kind, key__in=things.values("pk")) for kind, things in found.items()]
    return Q(actor__in=people) | Q(pk__in=subjects.filter(exact).union(*kinds, all=True))


def describe(entries: Sequence[AuditEntry]) -> list[Line]:
    keys: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for entry, kind, key in AuditSubject.objects.filter(entry__in=entries).values_list("entry", "kind", "key"):
        keys[entry][kind].append(key)
    things = {
        kind: model.objects.in_bulk({key for own in keys.values() for key in own[kind][:MOST_SHOWN]})
        for kind, model in NAMED.items()
    }
    lines = []
    for logged in entries:
        own = [Subject(kind, key, things[kind].get(key)) for kind in NAMED for key in keys[logged.pk][kind]]
        subjects = [subject for subject in own if subject.kind not in PLACES]
        places = [subject for subject in own if subject.kind in PLACES][:MOST_SHOWN]
        if not subjects:
            subjects, places = places[:1], places[1:]
        lines.append(Line(logged, subjects[:MOST_SHOWN], max(len(subjects) - MOST_SHOWN, 0), places))
    return lines
