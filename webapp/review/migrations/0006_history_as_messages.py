"""What was done to a case is stored as a message. The sentences that are there already stay as they were written."""

import json
from typing import Any

from django.db import migrations

import webapp.fields


def to_json(apps: Any, schema_editor: Any) -> None:
    """Each is written as JSON while the column is still text, and the column's type is changed afterwards."""
    events = apps.get_model("review", "CaseEvent").objects
    rows = list(events.only("summary"))
    for row in rows:
        row.summary = json.dumps(row.summary)
    events.bulk_update(rows, ["summary"], batch_size=200)
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()  # it alters no table whose checks are pending


class Migration(migrations.Migration):
    dependencies = [("review", "0005_fill_records")]

    operations = [
        migrations.RunPython(to_json),
        migrations.AlterField(
            "caseevent",
            "summary",
            webapp.fields.MessageField(help_text="What was done, in the product's own words; it names no student."),
        ),
    ]
