import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

from webapp.moving import adopt


class Migration(migrations.Migration):
    dependencies = [("contenttypes", "0002_remove_content_type_name"), ("scans", "0003_detach_jobs")]

    operations = [
        *adopt(
            "scans",
            "jobs",
            migrations.CreateModel(
                name="Heartbeat",
                fields=[
                    ("worker", models.CharField(max_length=200, primary_key=True, serialize=False)),
                    ("seen_at", models.DateTimeField()),
                ],
            ),
            migrations.CreateModel(
                name="Job",
                fields=[
                    (
                        "id",
                        models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                    ),
                    (
                        "name",
                        models.CharField(
                            max_length=200, help_text="As in the registry, so that code can move while jobs wait."
                        ),
                    ),
                    (
                        "owner",
                        models.BigIntegerField(null=True, blank=True, db_index=True, help_text="The id of its check."),
                    ),
                    ("items", models.JSONField(default=list, help_text="The ids of what it works on.")),
                    (
                        "place",
                        models.PositiveIntegerField(
                            default=0, help_text="Lowest first: a first batch overtakes a hundredth."
                        ),
                    ),
                    ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                    (
                        "attempt",
                        models.PositiveIntegerField(default=0, help_text="Counts claims; only the latest may write."),
                    ),
                    ("failures", models.PositiveIntegerField(default=0)),
                    ("worker", models.CharField(blank=True, max_length=200)),
                    (
                        "leased_until",
                        models.DateTimeField(blank=True, help_text="Empty until a worker claims it.", null=True),
                    ),
                ],
            ),
        ),
        migrations.AddConstraint(
            "job", models.UniqueConstraint(fields=["name"], condition=models.Q(owner=None), name="one_schedule")
        ),
    ]
