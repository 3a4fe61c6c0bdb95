"""Finding people by name or id, in any case, accents and order. Databases differ on all three, so Python does it."""

from collections import defaultdict

from django.db.models import QuerySet

from plagcheck.intake.names import is_only_a_label
from plagcheck.intake.spellings import holds
from webapp.courses.models import Document, Student, Submission


def students_matching(students: QuerySet[Student], query: str) -> QuerySet[Student]:
    rows = students.values_list("pk", "name", "email", "lms_id", "other_ids")
    found = [pk for pk, name, email, *ids in rows if holds(" ".join([name, email, *_values(ids[0], *ids[1])]), query)]
    found += students.filter(lms_id=query).values_list("pk", flat=True)
    numbered = Document.objects.filter(owner_key=f"moodle:{query}").values("submission__students")
    return students.filter(pk__in=[*found, *students.filter(pk__in=numbered).values_list("pk", flat=True)])


def submissions_matching(submissions: QuerySet[Submission], query: str) -> QuerySet[Submission]:
    """Also by their students and their files' names."""
    known_as: dict[int, list[str]] = defaultdict(list)
    files = Document.objects.filter(submission__in=submissions)
    for pk, name, owner in files.values_list("submission", "name", "owner_key"):
        known_as[pk] += [name] if is_only_a_label(owner) or owner.startswith("row:") else [name, *_values(owner)]
    found = [pk for pk, name in submissions.values_list("pk", "name") if holds(" ".join([name, *known_as[pk]]), query)]
    students = students_matching(Student.objects.filter(pk__in=submissions.values("students")), query)
    return submissions.filter(pk__in=[*found, *submissions.filter(students__in=students).values_list("pk", flat=True)])


def _values(*ids: str) -> list[str]:
    """Without their systems, or "an" would find everybody on Canvas."""
    return [key.partition(":")[2] for key in ids]
