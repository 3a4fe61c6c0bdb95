import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("courses", "0001_initial"),
        ("scans", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Email",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("check done", "Finished check"),
                            ("check failed", "Failed check"),
                            ("report", "Requested report"),
                            ("referral", "Referral"),
                            ("retention", "Retention warning"),
                            ("digest", "Weekly digest"),
                            ("invitation", "Invitation"),
                            ("reset", "Password reset"),
                        ],
                        max_length=12,
                    ),
                ),
                ("address", models.EmailField(max_length=254)),
                ("details", models.JSONField(default=dict, help_text="Ids, counts and dates only.")),
                (
                    "key",
                    models.CharField(
                        default=uuid.uuid4, help_text="An address gets one email for a key.", max_length=100
                    ),
                ),
                (
                    "message_id",
                    models.UUIDField(default=uuid.uuid4, help_text="The same at every attempt, so a repeat is known."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting to be sent"),
                            ("sent", "Sent"),
                            ("kept", "Kept here"),
                            ("dropped", "No longer needed"),
                            ("failed", "Not delivered"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The next attempt, or the end of a worker's lease."
                    ),
                ),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                (
                    "assignment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="emails",
                        to="courses.assignment",
                    ),
                ),
                (
                    "invitation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="emails",
                        to="accounts.invitation",
                    ),
                ),
                (
                    "scan",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="emails", to="scans.scan"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="emails",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "indexes": [models.Index(fields=["status", "due_at"], name="mail_email_status_4af8dc_idx")],
                "constraints": [models.UniqueConstraint(fields=("key", "address"), name="one_email_each")],
            },
        ),
    ]
