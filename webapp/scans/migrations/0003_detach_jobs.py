from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scans", "0002_name_jobs")]

    operations = [
        migrations.RemoveConstraint("job", "one_schedule"),
        migrations.RenameField("job", "function", "name"),
        migrations.RenameField("job", "scan", "owner"),
        migrations.AlterField(
            "job",
            "owner",
            models.BigIntegerField(null=True, blank=True, db_index=True, help_text="The id of its check."),
        ),
    ]
