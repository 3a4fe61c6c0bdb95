"""Lists of submissions with their files."""

from django.db.models import Prefetch, QuerySet
from django.db.models.functions import Lower

from webapp.courses import hooks
from webapp.courses.models import Assignment, Document, Submission, Upload


def with_files(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """In order of name, with what file_list.html shows and without the texts."""
    documents = Prefetch("documents", Document.objects.defer("text", "facts", "notices"), to_attr="files")
    return hooks.with_problem(submissions).prefetch_related(documents).order_by(Lower("name"), "pk")


def is_busy(assignment: Assignment) -> bool:
    """Whether the lists of files are about to change by themselves."""
    return hooks.is_checking(assignment) and (
        assignment.uploads.filter(state=Upload.State.RECEIVED).exists()
        or Document.objects.filter(submission__assignment=assignment, state=Document.State.WAITING).exists()
    )
