"""The outbox. A row says who is owed which email, and holds none of its words.

An email is written when it is sent or viewed, so it follows access as it is then, and no erased name or secret link
lies in the database.
"""

import uuid

from django.conf import settings
from django.contrib.contenttypes.fields import GenericForeignKey
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting to be sent")
    SENT = "sent", _("Sent")
    KEPT = "kept", _("Kept here")  # there is no mail server
    DROPPED = "dropped", _("No longer needed")
    FAILED = "failed", _("Not delivered")


class Email(models.Model):
    kind = models.CharField(max_length=40)
    address = models.EmailField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="emails")
    about_type = models.ForeignKey(ContentType, models.CASCADE, null=True, related_name="+")
    about_id = models.BigIntegerField(null=True, db_index=True)
    about = GenericForeignKey("about_type", "about_id")  # its model's GenericRelation deletes the email with it
    details = models.JSONField(default=dict, help_text="Ids, counts and dates only.")
    key = models.CharField(max_length=100, default=uuid.uuid4, help_text="An address gets one email for a key.")
    message_id = models.UUIDField(default=uuid.uuid4, help_text="The same at every attempt, so a repeat is known.")
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    due_at = models.DateTimeField(default=timezone.now, help_text="The next attempt, or the end of a worker's lease.")
    attempts = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["key", "address"], name="one_email_each")]
        indexes = [models.Index(fields=["status", "due_at"])]

    def __str__(self) -> str:
        return f"Email {self.pk}"
