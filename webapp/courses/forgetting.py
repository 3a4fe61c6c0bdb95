"""Before a submission is deleted: drop what holds its text or name together with others', and nothing else."""

from django.db.models import Q

from plagcheck.intake.spellings import holds, spelling
from plagcheck.intake.tables.sheets import read_sheets
from plagcheck.reading import Limits, ReadError
from plagcheck.scratch import scratch_folder
from webapp.courses import store
from webapp.courses.models import Submission, Table


def forget(submission: Submission) -> None:
    students = list(submission.students.all())
    known_as = [name for name in (submission.name, *(student.name for student in students)) if spelling(name).words]
    known_as += [key.rpartition(":")[2] for student in students for key in student.as_found.ids]

    def is_theirs(text: str) -> bool:
        return any(holds(text, name) for name in known_as)

    tables = Table.objects.filter(assignment=submission.assignment_id, kind=submission.kind)
    theirs = tables.filter(rows__submission=submission)
    unread = [table.pk for table in tables.filter(rows=None) if any(map(is_theirs, _rows(table)))]
    store.delete_rows(tables.filter(Q(sha256__in=list(theirs.values_list("sha256", flat=True))) | Q(pk__in=unread)))
    for upload in submission.assignment.uploads.exclude(left_out=[]).only("left_out", "assignment"):
        upload.left_out = [[path, reason] for path, reason in upload.left_out if not is_theirs(path)]
        upload.save(update_fields=["left_out"])


def _rows(table: Table) -> list[str]:
    with scratch_folder() as folder:
        try:
            store.copy_to(folder / "table", table.file)
            return [" ".join(row) for sheet in read_sheets(folder / "table", Limits.from_env()) for row in sheet.rows]
        except (ReadError, FileNotFoundError):
            return []
