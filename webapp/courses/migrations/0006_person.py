import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("courses", "0005_document_marks")]

    operations = [
        migrations.CreateModel(
            "Person",
            [("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"))],
        ),
        migrations.AddField(
            "student",
            "person",
            models.ForeignKey("courses.person", django.db.models.deletion.CASCADE, null=True, related_name="students"),
        ),
    ]
