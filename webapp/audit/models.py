from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Action(models.TextChoices):
    SIGN_IN = "sign_in", _("Signed in")
    SIGN_IN_FAILED = "sign_in_failed", _("Failed to sign in")
    SIGN_OUT = "sign_out", _("Signed out")
    VIEW = "view", _("Viewed")
    EXPORT = "export", _("Exported")
    UPLOAD = "upload", _("Uploaded")
    EDIT = "edit", _("Edited")
    SETTINGS = "settings", _("Changed settings")
    ACCESS = "access", _("Changed access")
    RETRY = "retry", _("Retried")
    DECISION = "decision", _("Decided")
    ASSIGN = "assign", _("Assigned")
    OUTCOME = "outcome", _("Recorded an outcome")
    ASK = "ask", _("Asked to see work in another course")
    RELEASE = "release", _("Released work to another course")
    WITHHOLD = "withhold", _("Declined to release work")
    DELETE = "delete", _("Deleted")
    ERASE = "erase", _("Erased")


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
