from django.db import migrations, models

from webapp.moving import adopt


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("review", "0001_initial"),
    ]

    operations = adopt(
        "review",
        "courses",
        migrations.CreateModel(
            name="DoomedFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.TextField(
                        blank=True, help_text="A folder's ends with a slash. Empty stands for the deleted rows."
                    ),
                ),
            ],
        ),
    )
