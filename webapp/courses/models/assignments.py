"""An assignment, and the uploads that fill it."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from django.conf import settings as site
from django.contrib.contenttypes.fields import GenericRelation
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from plagcheck.checks.saving import dump_settings, load_settings
from plagcheck.matching.settings import Settings
from webapp.courses.models.people import NAME_LENGTH, Course
from webapp.fields import MessageField
from webapp.mail.models import Email

if TYPE_CHECKING:
    from webapp.courses.models.submissions import Submission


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
