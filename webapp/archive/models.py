from typing import Self

from django.conf import settings as site
from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.db.models.lookups import IsNull
from django.urls import reverse

from plagcheck.archive import keys
from webapp.courses.models import NAME_LENGTH, Assignment, Course, Submission


class Archive(models.Model):
    """The site's one row. Whoever writes to the index locks it."""

    is_on = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0, help_text="Of the index's keys.")
    filled_to = models.BigIntegerField(null=True, help_text="While old work is taken in, the last submission done.")
    rebuilt_to = models.BigIntegerField(default=0, help_text="While the index is built again, the last entry done.")
    rebuild_end = models.BigIntegerField(default=0, help_text="The last entry that has to be.")

    def __str__(self) -> str:
        return "The archive"

    @classmethod
    def get(cls) -> Self:
        return cls.objects.first() or cls(pk=1, version=keys.VERSION)

    @property
    def is_complete(self) -> bool:
        return self.filled_to is None and self.rebuilt_to >= self.rebuild_end and self.version == keys.VERSION


class Run(models.Model):
    """`plagcheck.archive.index` reads and writes this table and the next."""

    id = models.BigIntegerField(primary_key=True)
    bits = models.IntegerField()
    size = models.BigIntegerField()
    filled = models.BigIntegerField()
    target = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"Run {self.pk}"


class Block(models.Model):
    postings = models.BinaryField()

    def __str__(self) -> str:
        return f"Block {self.pk}"


class Library(models.Model):
    """Documents that an admin imported, and that every teacher may be shown."""

    name = models.CharField(max_length=NAME_LENGTH, unique=True)
    problem_count = models.PositiveIntegerField(default=0, help_text="What the last import could not read.")
    problems = models.JSONField(default=list, help_text="The first few of those, each with why.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("archive:library", args=[self.pk])

    @property
    def folder(self) -> str:
        """Where in the file store its uploads wait."""
        return f"libraries/{self.pk}"


class Import(models.Model):
    """An uploaded file that waits for a worker."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="imports")
    name = models.TextField()
    file = models.FileField(max_length=255)
    attempts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Import {self.pk}"


# As one expression, or SQLite would pass over the index for it and read a whole library.
GONE = Q(IsNull(Coalesce("submission", "library", output_field=models.BigIntegerField()), True))


class Entry(models.Model):
    """An indexed text, whose id is its number in the index.

    One with neither a submission nor a library is gone: it is never found, and waits only for the index to be swept.
    So whatever deletes a submission takes it out of the archive in the same transaction.
    """

    submission = models.OneToOneField(Submission, models.SET_NULL, null=True, related_name="archive_entry")
    library = models.ForeignKey(Library, models.PROTECT, null=True, db_index=False, related_name="entries")
    name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Of a library's document.")
    size = models.PositiveIntegerField(help_text="In characters.")
    digest = models.BigIntegerField(help_text="Of the text, to tell when it has changed.")
    data = models.BinaryField(default=b"", help_text="A library's document, packed. Work has its text elsewhere.")

    class Meta:
        indexes = [
            models.Index(fields=["library", "name"], name="archive_by_name"),
            models.Index(fields=["id"], condition=GONE, name="archive_gone"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"


class Absence(models.Model):
    """A course that stays out: its work is neither in the archive nor compared with it."""

    course = models.OneToOneField(Course, models.CASCADE, primary_key=True, related_name="archive_absence")

    def __str__(self) -> str:
        return f"Absence of course {self.pk}"


class Search(models.Model):
    """An assignment's latest search of the archive."""

    assignment = models.OneToOneField(Assignment, models.CASCADE, primary_key=True, related_name="archive_search")
    was_complete = models.BooleanField(help_text="Whether all that belongs in the index was in it.")

    def __str__(self) -> str:
        return f"Search for assignment {self.pk}"


class Copy(models.Model):
    """A library's document that matched, and so became one of an assignment's sources."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="library_copy")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="copies")

    def __str__(self) -> str:
        return f"Copy {self.pk}"


class Match(models.Model):
    """Work that matches work in a course which its teachers cannot see.

    It is no `Pair`, so no report, export, email or API answer can have anything of the other work.
    """

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="archive_matches")
    other = models.ForeignKey(Submission, models.CASCADE, related_name="hidden_matches")
    apart = models.CharField(max_length=40, blank=True, help_text="As `Pair.apart`.")
    score = models.FloatField()
    share = models.FloatField(help_text="Of the submission's own text.")
    passages = models.JSONField(help_text="The start, end and kind of each, in the submission's own text.")
    fingerprint = models.CharField(max_length=32, help_text="Of that text.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["submission", "other"], name="one_match_each")]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("archive:match", args=[self.pk])


class Release(models.Model):
    """A request to show one piece of work to the teachers of an assignment in another course, and its answer."""

    class State(models.TextChoices):
        ASKED = "asked"
        RELEASED = "released"
        DECLINED = "declined"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="releases")
    work = models.ForeignKey(Submission, models.CASCADE, related_name="releases")
    state = models.CharField(max_length=10, choices=State, default=State.ASKED, db_index=True)
    asked_by = models.ForeignKey(site.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "work"], name="one_release_each")]

    def __str__(self) -> str:
        return f"Release {self.pk}"
