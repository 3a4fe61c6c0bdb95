"""What the workers keep in the database."""

from django.db import models
from django.utils import timezone


class Job(models.Model):
    """Work that is waiting or under way. One with an owner is deleted once done; a periodic one comes round again."""

    name = models.CharField(max_length=200, help_text="As in the registry, so that code can move while jobs wait.")
    owner = models.BigIntegerField(null=True, blank=True, db_index=True, help_text="The id of its check.")
    items = models.JSONField(default=list, help_text="The ids of what it works on.")
    place = models.PositiveIntegerField(default=0, help_text="Lowest first: a first batch overtakes a hundredth.")
    due_at = models.DateTimeField(default=timezone.now)
    attempt = models.PositiveIntegerField(default=0, help_text="Counts claims; only the latest may write.")
    failures = models.PositiveIntegerField(default=0)
    worker = models.CharField(max_length=200, blank=True)
    leased_until = models.DateTimeField(null=True, blank=True, help_text="Empty until a worker claims it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name"], condition=models.Q(owner=None), name="one_schedule")]

    def __str__(self) -> str:
        return f"Job {self.pk}"


class Heartbeat(models.Model):
    worker = models.CharField(max_length=200, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.worker
