from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from webapp.moving import adopt


def drop_old_triggers(_: Any, editor: Any) -> None:
    """SQLite's are named after the tables. `append_only` makes them again once all migrations have run."""
    if editor.connection.vendor == "sqlite":
        for table in ("review_auditentry", "review_auditsubject"):
            for verb in ("update", "delete"):
                editor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{verb}")


class Migration(migrations.Migration):
    dependencies = [("contenttypes", "0002_remove_content_type_name"), ("review", "0001_initial")]

    operations = [
        migrations.RunPython(drop_old_triggers),
        *adopt(
            "review",
            "audit",
            migrations.CreateModel(
                name="AuditEntry",
                fields=[
                    (
                        "id",
                        models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                    ),
                    ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                    (
                        "action",
                        models.CharField(
                            choices=[
                                ("sign_in", "Signed in"),
                                ("sign_in_failed", "Failed to sign in"),
                                ("sign_out", "Signed out"),
                                ("view", "Viewed"),
                                ("export", "Exported"),
                                ("upload", "Uploaded"),
                                ("edit", "Edited"),
                                ("settings", "Changed settings"),
                                ("access", "Changed access"),
                                ("retry", "Retried"),
                                ("decision", "Decided"),
                                ("assign", "Assigned"),
                                ("outcome", "Recorded an outcome"),
                                ("delete", "Deleted"),
                                ("erase", "Erased"),
                            ],
                            db_index=True,
                            max_length=20,
                        ),
                    ),
                    (
                        "details",
                        models.JSONField(default=dict, help_text="Numbers and fixed words; nothing typed or uploaded."),
                    ),
                    (
                        "actor",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to=settings.AUTH_USER_MODEL,
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="AuditSubject",
                fields=[
                    (
                        "id",
                        models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                    ),
                    ("kind", models.CharField(max_length=20)),
                    ("key", models.BigIntegerField()),
                    (
                        "entry",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT, related_name="subjects", to="audit.auditentry"
                        ),
                    ),
                ],
                options={
                    "ordering": ["pk"],
                    "indexes": [models.Index(fields=["kind", "key", "entry"], name="audit_by_subject")],
                },
            ),
        ),
    ]
