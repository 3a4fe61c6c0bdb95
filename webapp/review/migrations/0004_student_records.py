import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0010_archive"),
        ("review", "0003_release_stalled_cases"),
    ]

    operations = [
        migrations.AddField(
            model_name="caseevent",
            name="student",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="courses.student",
            ),
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("dismissed", "Dismissed"),
                            ("poor_practice", "Poor practice only"),
                            ("upheld", "Upheld"),
                        ],
                        max_length=15,
                    ),
                ),
                (
                    "for_the_pair",
                    models.BooleanField(default=False, help_text="The outcome was given without saying who did what."),
                ),
                ("sanction", models.TextField(blank=True)),
                ("hearing_on", models.DateField(blank=True, null=True)),
                ("response", models.TextField(blank=True)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="records", to="review.case"
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="records", to="courses.student"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("case", "student"), name="one_record_each")],
            },
        ),
    ]
