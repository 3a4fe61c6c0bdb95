"""Reasons and notices may be codes, an unflagged pair needs no evidence, and paraphrase adds to a saved report."""

import json
from typing import Any

from django.db import migrations, models

import webapp.fields


def reasons_to_json(apps: Any, schema_editor: Any) -> None:
    """While their column is still text. The longest go first, so that no reason is taken for another's new form."""
    results = apps.get_model("scans", "Result").objects
    for reason in sorted(set(results.values_list("reason", flat=True)), key=len, reverse=True):
        results.filter(reason=reason).update(reason=json.dumps(reason))
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()  # it alters no table whose checks are pending


class Migration(migrations.Migration):
    dependencies = [
        ("scans", "0006_answer_sections"),
    ]

    operations = [
        migrations.RunPython(reasons_to_json),
        migrations.AddField(
            model_name="result",
            name="cause",
            field=models.CharField(blank=True, help_text="If it is unread, the `reading.Status`.", max_length=20),
        ),
        migrations.AddField(
            model_name="scandata",
            name="wording",
            field=webapp.fields.MessageField(
                default=dict, help_text="The wording report, until the paraphrase stage has added to it."
            ),
        ),
        migrations.AlterField(
            model_name="pair",
            name="reasons",
            field=webapp.fields.MessageField(default=list),
        ),
        migrations.AlterField(
            model_name="pair",
            name="share_of_a",
            field=models.FloatField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="pair",
            name="share_of_b",
            field=models.FloatField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="result",
            name="notices",
            field=webapp.fields.MessageField(
                default=list, help_text="Its files' and the engine's; they may quote the text."
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="reason",
            field=webapp.fields.MessageField(
                blank=True, default=str, help_text="Why it was not compared, and what to do."
            ),
        ),
        migrations.AlterField(
            model_name="scan",
            name="notices",
            field=webapp.fields.MessageField(default=list),
        ),
        migrations.AlterField(
            model_name="scandata",
            name="context",
            field=models.BinaryField(help_text="For `open_pairs`: hashes and counts."),
        ),
    ]
