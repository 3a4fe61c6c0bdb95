from django.db import models

from webapp.courses.models import Assignment


class RetentionPolicy(models.Model):
    """At most one row. With none, nothing is ever deleted for its age."""

    days = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Keep work for {self.days} days"


class Expiry(models.Model):
    """Stands once an assignment's teachers have been told when it will be deleted."""

    assignment = models.OneToOneField(Assignment, models.CASCADE, primary_key=True, related_name="expiry")
    delete_on = models.DateField()

    def __str__(self) -> str:
        return f"Expiry of assignment {self.pk}"
