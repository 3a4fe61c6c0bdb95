from django.conf import settings
from django.db import models

from webapp.courses.models import Assignment
from webapp.fields import MessageField


class PdfRequest(models.Model):
    """A download that is waiting for its PDF. The row goes as soon as the download has it, or gives up."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    pair = models.JSONField(default=list, help_text="The ids of a case file's two submissions; empty for the report.")
    copy_for = models.BigIntegerField(null=True, blank=True)
    hide_names = models.BooleanField(default=False)
    language = models.CharField(max_length=20, blank=True)
    place = models.PositiveIntegerField(default=0, help_text="Lowest first: a first request overtakes a tenth.")
    created_at = models.DateTimeField(auto_now_add=True)

    maker = models.CharField(max_length=40, blank=True, help_text="Empty until it is begun.")
    done = models.BooleanField(default=False)
    error = MessageField(default=str, blank=True)
    filename = models.TextField(blank=True)
    content = models.BinaryField(default=bytes)

    class Meta:
        ordering = ["place", "pk"]

    def __str__(self) -> str:
        return f"PDF request {self.pk}"
