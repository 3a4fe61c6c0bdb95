from django.conf import settings
from django.db import models
from django.utils import timezone


class Action(models.TextChoices):
    SIGN_IN = "sign_in", "Signed in"
    SIGN_IN_FAILED = "sign_in_failed", "Failed to sign in"
    SIGN_OUT = "sign_out", "Signed out"
    VIEW = "view", "Viewed"
    EXPORT = "export", "Exported"
    UPLOAD = "upload", "Uploaded"
    EDIT = "edit", "Edited"
    SETTINGS = "settings", "Changed settings"
    ACCESS = "access", "Changed access"
    RETRY = "retry", "Retried"
    DECISION = "decision", "Decided"
    ASSIGN = "assign", "Assigned"
    OUTCOME = "outcome", "Recorded an outcome"
    ASK = "ask", "Asked to see work in another course"
    RELEASE = "release", "Released work to another course"
    WITHHOLD = "withhold", "Declined to release work"
    DELETE = "delete", "Deleted"
    ERASE = "erase", "Erased"


class AuditEntry(models.Model):
    """Who did what. Triggers in the database refuse to change or delete it."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    action = models.CharField(max_length=20, choices=Action, db_index=True)
    details = models.JSONField(default=dict, help_text="Numbers and fixed words; nothing typed or uploaded.")

    def __str__(self) -> str:
        return f"Audit entry {self.pk}"


class AuditSubject(models.Model):
    """Something that an entry is about, by number alone: its name is gone from the log once it is deleted."""

    entry = models.ForeignKey(AuditEntry, models.PROTECT, related_name="subjects")
    kind = models.CharField(max_length=20)
    key = models.BigIntegerField()

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["kind", "key", "entry"], name="audit_by_subject")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"
