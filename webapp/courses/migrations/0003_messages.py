"""Sentences about files become codes, and a document gets a status and sections."""

import json
from typing import Any

from django.db import migrations, models

import webapp.fields
from webapp.courses.migrations._sentences import coded, status_of


def to_codes(apps: Any, schema_editor: Any) -> None:
    """Reasons are written as JSON while their column is still text, and the column's type is changed afterwards."""
    documents = apps.get_model("courses", "Document").objects
    for reason in set(documents.values_list("reason", flat=True)):
        status = status_of(reason) if reason else ""
        documents.filter(reason=reason).update(reason=json.dumps(coded(reason)), status=status)
    for pk, notices in list(documents.exclude(notices=[]).values_list("pk", "notices")):
        documents.filter(pk=pk).update(notices=[coded(notice) for notice in notices])
    uploads = apps.get_model("courses", "Upload").objects
    for pk, left_out in list(uploads.exclude(left_out=[]).values_list("pk", "left_out")):
        uploads.filter(pk=pk).update(left_out=[[path, coded(reason)] for path, reason in left_out])
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()  # it alters no table whose checks are pending


class Migration(migrations.Migration):
    dependencies = [("courses", "0002_doomed_file")]

    operations = [
        migrations.AddField(
            "document",
            "status",
            models.CharField(blank=True, help_text="The kind of reason: a `reading.Status`.", max_length=20),
        ),
        migrations.AddField(
            "document",
            "sections",
            models.JSONField(blank=True, default=list, help_text="Fields of each Section; none for plain prose."),
        ),
        migrations.RunPython(to_codes),
        migrations.AlterField(
            "document",
            "reason",
            webapp.fields.MessageField(blank=True, default=str, help_text="Why it is unread, and what to do."),
        ),
        migrations.AlterField("document", "notices", webapp.fields.MessageField(blank=True, default=list)),
        migrations.AlterField(
            "upload",
            "left_out",
            webapp.fields.MessageField(default=list, help_text="The path of each file that is nobody's, and why."),
        ),
    ]
