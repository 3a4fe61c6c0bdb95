import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("courses", "0007_fill_persons")]

    operations = [
        migrations.AlterField(
            "student",
            "person",
            models.ForeignKey("courses.person", django.db.models.deletion.CASCADE, related_name="students"),
        )
    ]
