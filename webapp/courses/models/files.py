"""The stored files that submissions are made of."""

from dataclasses import asdict
from typing import Any

from django.db import models

from plagcheck import reading
from plagcheck.matching.kinds import shown_length
from plagcheck.reading.source import programming_language
from plagcheck.sections import CODE, Content, Mark, Section
from webapp.courses.models.assignments import Assignment, Kind
from webapp.courses.models.people import NAME_LENGTH
from webapp.courses.models.submissions import Submission
from webapp.fields import MessageField, has_code


class Table(models.Model):
    """An answer table as it was uploaded, kept so that its columns can be corrected. It holds every row's text."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="tables")
    name = models.TextField(help_text="Its path and, in a workbook, its sheet.")
    path = models.TextField()
    file = models.FileField(max_length=255)
    sha256 = models.CharField(max_length=64)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.WORK)
    headers = models.JSONField(default=list)
    example = models.JSONField(default=list, help_text="The start of one cell from each column.")
    columns = models.JSONField(default=dict, help_text="Fields of intake's Columns.")

    def __str__(self) -> str:
        return f"Table {self.pk}"


class Document(models.Model):
    """One file as it was handed in, and what reading it gave."""

    class State(models.TextChoices):
        WAITING = "waiting"
        READ = "read"
        UNREAD = "unread"

    # Selects the placeholders of students who are in a download but handed in nothing.
    BLANK = models.Q(sha256="", reason__has_key="$code") & has_code("reason", "intake.nothing_handed_in")

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="documents")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="rows")
    name = models.TextField()
    path = models.TextField(blank=True, help_text="Where it lay in the upload; never a path on disk.")
    owner_key = models.TextField(blank=True, help_text="Whose the download said it was; outlives renames and merges.")
    attempt = models.CharField(max_length=NAME_LENGTH, blank=True)
    arrival = models.BigIntegerField(default=0, help_text="The id of the last upload that held it.")
    dated = models.CharField(max_length=19, blank=True, help_text="By its ZIP, in ISO 8601 and no known time zone.")
    by_hand = models.BooleanField(default=False, help_text="Added as a correction, and not in a download.")
    superseded = models.BooleanField(default=False)
    replaced_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    included = models.BooleanField(default=True, help_text="Whether its text is part of the submission's.")
    file = models.FileField(max_length=255, blank=True, help_text="Empty when it could not be unpacked.")
    size = models.BigIntegerField(default=0)
    sha256 = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    status = models.CharField(max_length=20, blank=True, help_text="The kind of reason: a `reading.Status`.")
    reason = MessageField(default=str, blank=True, help_text="Why it is unread, and what to do.")
    text = models.TextField(blank=True)
    words = models.PositiveIntegerField(default=0)
    sections = models.JSONField(default=list, blank=True, help_text="Fields of each Section; none for plain prose.")
    marks = models.JSONField(default=list, blank=True, help_text="Each Mark, as a list.")
    notices = MessageField(default=list, blank=True)
    facts = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def content(self) -> Content:
        sections = tuple(Section(**section) for section in self.sections)
        # Version 0.1 read code as prose.
        if not sections and self.text and (language := programming_language(self.name)):
            sections = (Section(0, len(self.text), CODE, self.name, language=language),)
        return Content(self.text, sections, tuple(Mark(*mark) for mark in self.marks))

    @property
    def outcome(self) -> reading.Document | reading.ReadError:
        """What reading it gave, as the engine has it."""
        if self.state == self.State.UNREAD:
            return reading.ReadError(self.status or reading.Status.UNREADABLE, self.reason)
        facts, content = reading.FileFacts.from_dict(self.facts), self.content
        return reading.Document(
            self.text, notices=tuple(self.notices), facts=facts, sections=content.sections, marks=content.marks
        )

    @classmethod
    def fields_for(cls, outcome: reading.Document | reading.ReadError) -> dict[str, Any]:
        """The values that store an outcome."""
        if isinstance(outcome, reading.ReadError):
            return {"state": cls.State.UNREAD, "status": outcome.status, "reason": outcome.message}
        return {
            "state": cls.State.READ,
            "status": "",
            "reason": "",
            "text": outcome.text,
            "words": shown_length(outcome),
            "sections": [asdict(section) for section in outcome.sections],
            "marks": [list(mark) for mark in outcome.marks],
            "notices": list(outcome.notices),
            "facts": outcome.facts.as_dict(),
        }


class PendingDeletion(models.Model):
    """Written with a deletion and dropped once the file is gone, so that a crash between the two leaves nothing."""

    name = models.TextField(blank=True, help_text="A folder's ends with a slash. Empty stands for the deleted rows.")

    def __str__(self) -> str:
        return f"Pending deletion {self.pk}"
