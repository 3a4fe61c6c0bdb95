"""The texts that a check compares."""

from typing import Self

from django.db import models

from plagcheck.sections import Content
from webapp.courses.models.assignments import Assignment, Kind
from webapp.courses.models.people import NAME_LENGTH, Student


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
