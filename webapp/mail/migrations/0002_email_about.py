from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("mail", "0001_initial"), ("contenttypes", "0002_remove_content_type_name")]

    operations = [
        migrations.AlterField("email", "kind", models.CharField(max_length=40)),
        migrations.AddField("email", "about_id", models.BigIntegerField(null=True, db_index=True)),
        migrations.AddField(
            "email",
            "about_type",
            models.ForeignKey("contenttypes.contenttype", models.CASCADE, null=True, related_name="+"),
        ),
    ]
