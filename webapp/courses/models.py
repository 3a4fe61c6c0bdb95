"""A course has assignments; an assignment has submissions; a submission has documents."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, Self

from django.conf import settings as site
from django.contrib.contenttypes.fields import GenericRelation
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from plagcheck import reading
from plagcheck.checks.saving import dump_settings, load_settings
from plagcheck.intake import results as found
from plagcheck.matching.kinds import shown_length
from plagcheck.matching.settings import Settings
from plagcheck.reading.source import language_of
from plagcheck.sections import CODE, Content, Mark, Section
from webapp.fields import MessageField, has_code
from webapp.mail.models import Email

NAME_LENGTH = 200


class Course(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    teachers = models.ManyToManyField(site.AUTH_USER_MODEL, through="Membership", related_name="courses")
    names_in_emails = models.BooleanField(default=False, help_text="Report emails name students and attach the PDF.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("courses:course", args=[self.pk])


class Membership(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return f"Membership {self.pk}"


class Person(models.Model):
    """One human across courses and years. All that is known of them is in their `students`, and goes with those."""

    def __str__(self) -> str:
        return f"Person {self.pk}"


class Student(models.Model):
    """One person in one course, which links their submissions across its assignments."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="students")
    course = models.ForeignKey(Course, models.CASCADE, related_name="students")
    name = models.CharField(max_length=NAME_LENGTH)
    email = models.CharField(max_length=254, blank=True)
    lms_id = models.CharField(max_length=NAME_LENGTH, blank=True)
    other_ids = models.JSONField(default=list, blank=True, help_text="Further addresses, and ids in other systems.")

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if self.person_id is None:
            self.person = Person.objects.create()
        super().save(**options)

    @property
    def as_found(self) -> found.Person:
        return found.Person(self.name, self.email, self.lms_id, tuple(self.other_ids))

    def learn(self, ids: Iterable[str]) -> bool:
        """Take in ids, without saving. Returns whether any was new."""
        new = [key for key in ids if key not in self.as_found.ids and len(key) <= NAME_LENGTH]
        for key in new:
            field = "lms_id" if ":" in key else "email"
            if getattr(self, field):
                self.other_ids.append(key)
            else:
                setattr(self, field, key)
        return bool(new)


class Assignment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    name = models.CharField(max_length=NAME_LENGTH)
    options = models.JSONField(default=dict, blank=True, help_text="Fields of the engine's Settings.")
    paraphrase = models.BooleanField(default=True)
    earlier = models.ManyToManyField("self", symmetrical=False, blank=True, related_name="later")
    borrowed = models.ManyToManyField("Submission", through="Loan", related_name="lent_to")
    emails = GenericRelation(Email, "about_id", "about_type", related_query_name="assignment")
    created_by = models.ForeignKey(site.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("scans:report", args=[self.pk])

    @property
    def settings(self) -> Settings:
        return load_settings(self.options)

    @settings.setter
    def settings(self, value: Settings) -> None:
        self.options = dump_settings(value)

    @property
    def all_settings(self) -> dict[str, Any]:
        """What the settings page shows, by field."""
        return asdict(self.settings) | {"paraphrase": self.paraphrase}

    @property
    def folder(self) -> str:
        """Where in the file store everything of this assignment lies."""
        return f"assignments/{self.pk}"

    @property
    def questions(self) -> "models.QuerySet[Upload]":
        """Uploads that wait for the teacher to say which assignment is meant."""
        return self.uploads.filter(state=Upload.State.ASKING).defer("manifest")

    @property
    def offers(self) -> "models.QuerySet[Submission]":
        """Files that wait for the teacher to say whether they were handed out."""
        return self.submissions.filter(offered=True, removed=True).order_by("pk")


class Kind(models.TextChoices):
    WORK = "work", _("Work")
    TEMPLATE = "template", _("Template")
    SOURCE = "source", _("Source")
    REFERENCE = "reference", _("Reference answer")


# Intake's names for the layouts that are not a platform's.
LAYOUT_LABELS = {
    "a folder for each student": _("a folder for each student"),
    "a file for each student": _("a file for each student"),
    "an answer table": _("an answer table"),
}


class Upload(models.Model):
    """What was dropped in one go: its files end to end, stored in numbered chunks until a worker unpacks them."""

    class State(models.TextChoices):
        RECEIVING = "receiving"
        RECEIVED = "received"
        ASKING = "asking"  # the download holds several assignments
        UNPACKED = "unpacked"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(site.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.RECEIVING, db_index=True)
    manifest = models.JSONField(default=list, help_text="The path, size and kind of each file, in order.")
    size = models.BigIntegerField(default=0)
    chunks = models.JSONField(default=list, help_text="The storage name and size of each chunk so far.")
    choices = models.JSONField(default=list, help_text="The assignments in the download, when it has several.")
    asking_about = models.CharField(max_length=10, choices=Kind, default=Kind.WORK)
    answers = models.JSONField(default=dict, help_text="The assignment that was chosen, for each kind.")
    grouping = models.CharField(max_length=10, default="auto", help_text="Is a student a file, or a folder?")
    submission = models.ForeignKey(
        "Submission", models.SET_NULL, null=True, blank=True, related_name="uploads", help_text="Whose all of it is."
    )
    replaces = models.BooleanField(default=False, help_text="Whether that submission's other files give way.")
    left_out = MessageField(default=list, help_text="The path of each file that is nobody's, and why.")
    layout = models.CharField(max_length=NAME_LENGTH, blank=True)
    added = models.PositiveIntegerField(default=0, help_text="Files that were new.")
    repeated = models.PositiveIntegerField(default=0, help_text="Files that were here already.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Upload {self.pk}"

    @property
    def layout_label(self) -> str:
        return ", ".join(str(LAYOUT_LABELS.get(layout, layout)) for layout in self.layout.split(", "))

    @property
    def folder(self) -> str:
        """Where its chunks lie, and later the files that came out of them."""
        return f"assignments/{self.assignment_id}/{self.pk}"

    @property
    def received(self) -> int:
        return sum(size for _, size in self.chunks)


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def work(self) -> Self:
        return self.filter(kind=Kind.WORK, removed=False)

    def templates(self) -> Self:
        return self.filter(kind=Kind.TEMPLATE, removed=False)

    def sources(self) -> Self:
        return self.filter(kind=Kind.SOURCE, removed=False)


class Submission(models.Model):
    """One text for the engine: the work of a student or a group, a template, or a source."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="submissions")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.WORK)
    name = models.CharField(max_length=NAME_LENGTH)
    students = models.ManyToManyField(Student, blank=True, related_name="submissions")
    removed = models.BooleanField(default=False, help_text="Kept, but left out of checks.")
    late = models.BooleanField(default=False)
    section = models.CharField(max_length=NAME_LENGTH, blank=True, default="", help_text="Of the class.")
    team = models.PositiveIntegerField(default=0, help_text="The same for partners in one assignment, or 0.")
    team_shares_all = models.BooleanField(default=False, help_text="Partners may share more than their data.")
    is_new = models.BooleanField(default=False, help_text="It may yet turn out to belong to another submission.")
    offered = models.BooleanField(default=False, help_text="A file in a download that may be a template.")
    not_same_as = models.ManyToManyField("self", blank=True, help_text="A teacher has said so.")
    merged_into = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="merged", help_text="It stays for their case alone."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = SubmissionQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def content(self) -> Content:
        """Prefetch `documents` when asking this of many."""
        return Content.of([document.content for document in self.documents.all() if document.included])

    @property
    def text(self) -> str:
        return self.content.text


class Loan(models.Model):
    """A text that a search of the archive found, and that an assignment's teachers may see. It serves as a source."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="loans")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="loans")
    found_among = models.PositiveIntegerField(help_text="Documents in the archive then, which the score allows for.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "submission"], name="one_loan_each")]

    def __str__(self) -> str:
        return f"Loan {self.pk}"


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

    # No file, but it keeps a student's place.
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
        if not sections and self.text and (language := language_of(self.name)):  # version 0.1 read code as prose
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
