"""What the workers keep in the database."""

from django.db import models
from django.utils import timezone

from webapp.courses.models import Submission
from webapp.scans.models.report import Scan


class Job(models.Model):
    """Work that is waiting or under way. A scan's job is deleted once done; a periodic one waits for its next turn."""

    function = models.CharField(max_length=200)
    scan = models.ForeignKey(Scan, models.CASCADE, null=True, blank=True, related_name="jobs")
    items = models.JSONField(default=list, help_text="The ids of what it works on.")
    place = models.PositiveIntegerField(default=0, help_text="Lowest first: a first batch overtakes a hundredth.")
    due_at = models.DateTimeField(default=timezone.now)
    attempt = models.PositiveIntegerField(default=0, help_text="Counts claims; only the latest may write.")
    failures = models.PositiveIntegerField(default=0)
    worker = models.CharField(max_length=200, blank=True)
    leased_until = models.DateTimeField(null=True, blank=True, help_text="Empty until a worker claims it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["function"], condition=models.Q(scan=None), name="one_schedule")]

    def __str__(self) -> str:
        return f"Job {self.pk}"


class Heartbeat(models.Model):
    worker = models.CharField(max_length=200, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.worker


class KeptEmbedding(models.Model):
    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="embedding")
    model = models.CharField(max_length=40)
    fingerprint = models.CharField(max_length=32, help_text="Of the text that it was made from.")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Embedding of submission {self.submission_id}"
