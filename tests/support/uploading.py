"""Downloads made up for tests, and handing them to an assignment."""

import csv
import io
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile

from tests.support import essays
from webapp.courses import uploads
from webapp.courses.models import Kind
from webapp.courses.unpacking import unpack_received


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    return essays.zipped(files, "", as_bytes)


def table(*rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def moodle(name, number, file="essay.txt"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def teams(name, version=1, assignment="Essay 1"):
    return f"Student Work/Submitted files/{name}/{assignment}/Version {version}/essay.txt"


def send(assignment, files, kind=Kind.WORK):
    """Upload without unpacking."""
    contents = [(path, ContentFile(as_bytes(content))) for path, content in files.items()]
    return uploads.add_files(assignment, assignment.course.teachers.first(), contents, kind)


def hand_in(assignment, files, kind=Kind.WORK):
    upload = send(assignment, files, kind)
    unpack_received(assignment)
    upload.refresh_from_db()
    return upload


def names(assignment):
    return sorted(assignment.submissions.work().values_list("name", flat=True))


def counted(submission):
    """The originals of the files that count."""
    return [original(document).decode() for document in submission.documents.filter(included=True)]


def original(document):
    with document.file.open("rb") as file:
        return file.read()


def stored_files():
    return sorted(path.read_bytes() for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file())
