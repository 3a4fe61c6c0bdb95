import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

from webapp.moving import adopt


class Migration(migrations.Migration):
    dependencies = [("contenttypes", "0002_remove_content_type_name"), ("review", "0001_initial")]

    operations = adopt(
        "review",
        "privacy",
        migrations.CreateModel(
            name="Expiry",
            fields=[
                (
                    "assignment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="expiry",
                        serialize=False,
                        to="courses.assignment",
                    ),
                ),
                ("delete_on", models.DateField()),
            ],
        ),
        migrations.CreateModel(
            name="RetentionPolicy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("days", models.PositiveIntegerField()),
            ],
        ),
    )
