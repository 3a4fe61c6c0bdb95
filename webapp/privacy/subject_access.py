"""A ZIP of what is held about one student. It leaves out who they were matched with, and that person's text."""

import json
import shutil
import textwrap
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q
from django.utils.text import slugify
from django.utils.translation import gettext

from plagcheck.reports.blanking import Blanker
from webapp.accounts.models import User
from webapp.archive.models import Entry
from webapp.audit import log as audit
from webapp.audit.models import AuditEntry
from webapp.courses.identities import drawing_on_course, identities, of_students
from webapp.courses.models import Document, Student, Submission
from webapp.languages import in_english
from webapp.review.models import Case, Record
from webapp.scans.models import Pair

RESULT_FIELDS = ("status", "reason", "words", "notices", "top_score", "share")


def export_student(user: User, student: Student, out: IO[bytes]) -> None:
    submissions = student.submissions.select_related("assignment").prefetch_related("documents").order_by("pk")
    audit.record(user, audit.Action.EXPORT, student, *submissions, format="student's data")
    everybody = identities(list(drawing_on_course(student.course_id).values_list("pk", flat=True)))
    blank = Blanker(everybody, of_students(Student.objects.filter(pk=student.pk)))
    about = _about()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive, in_english():  # programs read data.json
        archive.writestr("README.txt", about)
        data = {
            "name": student.name,
            "email": student.email,
            "lms_id": student.lms_id,
            "other_ids": student.other_ids,
            "course": student.course.name,
            "submissions": [_submission(student, submission, archive, blank) for submission in submissions],
            "records": [_record(record, blank) for record in student.records.order_by("pk")],
        }
        archive.writestr("data.json", json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2))


def _about() -> str:
    caution = gettext(
        "A similarity is not a finding of misconduct. Other students' texts and outcomes are left out, and their names "
        "are blanked in data.json. A note may still describe somebody else, and the student's own files are unchanged, "
        "whomever they mention: read them before passing this on."
    )
    lines = [
        gettext("This is what PlagCheck holds about one student in one course."),
        "",
        "data.json     "
        + gettext("their record, each submission, the similarities found, decisions, and who opened the work"),
        "submissions/  " + gettext("each file as it was handed in, and the text that was read from it"),
        "",
        *textwrap.wrap(caution, 116),
    ]
    return "\n".join(lines) + "\n"


def _submission(student: Student, submission: Submission, archive: ZipFile, blank: Blanker) -> dict[str, Any]:
    cases = Case.objects.filter(Q(a=submission) | Q(b=submission), version__gt=0).prefetch_related("history__actor")
    flagged = Pair.objects.of(submission.pk).filter(flagged=True)
    accesses = AuditEntry.objects.filter(subjects__kind="submission", subjects__key=submission.pk)
    return {
        "assignment": submission.assignment.name,
        "uploaded_at": submission.created_at,
        "late": submission.late,
        "section": submission.section,
        "has_partners": bool(submission.team),
        "group_work": submission.students.count() > 1,
        "files": [_document(document, archive, blank) for document in submission.documents.all()],
        "results": blank.within(list(submission.results.values(*RESULT_FIELDS))),
        "similarities": [_similarity(pair, submission, blank) for pair in flagged],
        "archive": _archive(submission, blank),
        "decisions": [_decision(student, case, blank) for case in cases],
        "audit_log": [
            {"at": entry.at, "by": str(entry.actor or "PlagCheck"), "action": entry.get_action_display()}
            for entry in accesses.select_related("actor").order_by("pk")
        ],
    }


def _document(document: Document, archive: ZipFile, blank: Blanker) -> dict[str, Any]:
    folder = f"submissions/{document.submission_id}/{document.pk}"
    uploaded = PurePosixPath(blank(document.name))
    if document.file:
        name = f"{slugify(uploaded.stem, allow_unicode=True)[:60] or 'file'}.{slugify(uploaded.suffix)[:10]}"
        with document.file.open("rb") as original, archive.open(f"{folder}/{name.rstrip('.')}", "w") as member:
            shutil.copyfileobj(original, member)
    if document.text:
        archive.writestr(f"{folder}/text as read.txt", document.text)
    fields = ("name", "size", "sha256", "superseded", "state", "reason", "notices", "facts")
    return {"folder": folder} | blank.within({field: getattr(document, field) for field in fields})


def _similarity(pair: Pair, submission: Submission, blank: Blanker) -> dict[str, Any]:
    first = pair.a_id == submission.pk
    text = blank(submission.text)
    spans = [(p.a_start, p.a_end) if first else (p.b_start, p.b_end) for p in pair.as_match().passages]
    return {
        "with": "a source" if first and pair.b_is_source else "another submission",
        "score": pair.score,
        "cosine": pair.cosine,
        "share_of_this_text": pair.share_of_a if first else pair.share_of_b,
        "reasons": pair.reasons,
        "passages": [text[start:end] for start, end in spans],
    }


def _archive(submission: Submission, blank: Blanker) -> dict[str, Any]:
    matches = list(submission.archive_matches.all())
    text = blank(submission.text) if matches else ""
    return {
        "indexed": Entry.objects.filter(submission=submission).exists(),
        "shown_in_other_assignments": submission.loans.count(),
        "similarities_in_other_courses": [
            {
                "score": match.score,
                "share_of_this_text": match.share,
                "explained_as": match.apart,
                "passages": [text[start:end] for start, end, _ in match.passages],
            }
            for match in matches
        ],
    }


def _record(record: Record, blank: Blanker) -> dict[str, Any]:
    return {
        "assignment": record.assignment.name,
        "outcome": record.get_outcome_display(),
        "hearing_on": record.hearing_on,
        "sanction": blank(record.sanction),
        "response": blank(record.response),
    }


def _decision(student: Student, case: Case, blank: Blanker) -> dict[str, Any]:
    """With their own outcome, since the pair's may be the other student's."""
    own = case.records.filter(student=student).first()
    return {
        "decision": case.get_decision_display(),
        "outcome": own.get_outcome_display() if own else "",
        "history": [
            {"at": event.at, "by": str(event.actor or "PlagCheck"), "what": event.summary, "note": blank(event.note)}
            for event in case.history.all()
            if event.student_id in (None, student.pk)
        ],
    }
