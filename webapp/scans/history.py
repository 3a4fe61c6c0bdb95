"""A submission's earlier versions, from its students' other work."""

from collections.abc import Mapping

from plagcheck.checks import drafts
from plagcheck.checks.results import Work
from webapp.courses.models import Assignment, Kind, Student
from webapp.scans.works import load_works, submissions_for


def with_own_sources(assignment: Assignment, works: Mapping[str, Work]) -> dict[str, Work]:
    """The works, with those of the check's sources that their authors wrote in their history."""
    people = Student.objects.filter(submissions__in=list(map(int, works))).values("person")
    others = submissions_for(assignment).exclude(kind=Kind.TEMPLATE).exclude(assignment=assignment, kind=Kind.WORK)
    everything = load_works(assignment.pk, others.filter(students__person__in=people).distinct()) | dict(works)
    own = drafts.own_sources(everything)
    return {key: drafts.with_history(work, [everything[s] for s in own.get(key, ())]) for key, work in works.items()}
