"""A submission may have an embedding by each model, so the rows move to a table with ids of its own."""

from django.db import migrations, models

COLUMNS = "submission_id, model, fingerprint, data"


class Migration(migrations.Migration):
    dependencies = [("scans", "0013_has_questions")]

    operations = [
        migrations.CreateModel(
            name="ModelEmbedding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("model", models.CharField(max_length=40)),
                ("fingerprint", models.CharField(help_text="Of the text that it was made from.", max_length=32)),
                ("data", models.BinaryField()),
                ("submission", models.ForeignKey("courses.submission", models.CASCADE, related_name="embeddings")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("submission", "model"), name="one_embedding_each")]
            },
        ),
        migrations.RunSQL(f"INSERT INTO scans_modelembedding ({COLUMNS}) SELECT {COLUMNS} FROM scans_keptembedding"),
    ]
