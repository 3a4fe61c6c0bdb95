"""Finding the cases of a generated class, and acting on them as somebody who has just looked."""

from django.db.models import Q

from webapp.review import decisions, recording
from webapp.review.models import Case
from webapp.scans.rulings import Decision


def case_of(assignment, one="Student 1", other="Student 2"):
    return Case.objects.get(Q(a__name=one, b__name=other) | Q(a__name=other, b__name=one), assignment=assignment)


def seen(*cases):
    return dict(Case.objects.filter(pk__in=[case.pk for case in cases]).values_list("pk", "version"))


def decide(user, case, decision=Decision.REFERRED, note=""):
    decisions.decide(user, seen(case), decision, note)
    case.refresh_from_db()
    return case


def record(reviewer, case, a=None, b=None, note=""):
    """`a` and `b` are the changes to the record of each side's student."""
    changes = {side.students.get().pk: fields for side, fields in ((case.a, a), (case.b, b)) if fields}
    recording.record(reviewer, seen(case), changes, note)
    case.refresh_from_db()
    return case
