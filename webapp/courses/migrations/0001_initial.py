import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Course",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                (
                    "names_in_emails",
                    models.BooleanField(default=False, help_text="Report emails name students and attach the PDF."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("options", models.JSONField(blank=True, default=dict, help_text="Fields of the engine's Settings.")),
                ("paraphrase", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("earlier", models.ManyToManyField(blank=True, related_name="later", to="courses.assignment")),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="courses.course"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="course",
            name="teachers",
            field=models.ManyToManyField(
                related_name="courses", through="courses.Membership", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.CreateModel(
            name="Student",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("email", models.CharField(blank=True, max_length=254)),
                ("lms_id", models.CharField(blank=True, max_length=200)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="students", to="courses.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("work", "Work"), ("template", "Template"), ("source", "Source")],
                        default="work",
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("removed", models.BooleanField(default=False, help_text="Kept, but left out of checks.")),
                ("late", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="submissions", to="courses.assignment"
                    ),
                ),
                ("students", models.ManyToManyField(blank=True, related_name="submissions", to="courses.student")),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(help_text="Its path and, in a workbook, its sheet.")),
                ("path", models.TextField()),
                ("file", models.FileField(max_length=255, upload_to="")),
                ("sha256", models.CharField(max_length=64)),
                (
                    "kind",
                    models.CharField(
                        choices=[("work", "Work"), ("template", "Template"), ("source", "Source")],
                        default="work",
                        max_length=10,
                    ),
                ),
                ("headers", models.JSONField(default=list)),
                ("example", models.JSONField(default=list, help_text="The start of one cell from each column.")),
                ("columns", models.JSONField(default=dict, help_text="Fields of intake's Columns.")),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tables", to="courses.assignment"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("path", models.TextField(blank=True, help_text="Where it lay in the upload; never a path on disk.")),
                (
                    "owner_key",
                    models.TextField(
                        blank=True, help_text="Whose the download said it was; outlives renames and merges."
                    ),
                ),
                ("attempt", models.CharField(blank=True, max_length=200)),
                ("superseded", models.BooleanField(default=False)),
                (
                    "included",
                    models.BooleanField(default=True, help_text="Whether its text is part of the submission's."),
                ),
                (
                    "file",
                    models.FileField(
                        blank=True, help_text="Empty when it could not be unpacked.", max_length=255, upload_to=""
                    ),
                ),
                ("size", models.BigIntegerField(default=0)),
                ("sha256", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("read", "Read"), ("unread", "Unread")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(blank=True, help_text="Why it is unread, and what to do.")),
                ("text", models.TextField(blank=True)),
                ("words", models.PositiveIntegerField(default=0)),
                ("notices", models.JSONField(blank=True, default=list)),
                ("facts", models.JSONField(blank=True, default=dict)),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="documents", to="courses.submission"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rows",
                        to="courses.table",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("receiving", "Receiving"),
                            ("received", "Received"),
                            ("asking", "Asking"),
                            ("unpacked", "Unpacked"),
                        ],
                        db_index=True,
                        default="receiving",
                        max_length=10,
                    ),
                ),
                (
                    "manifest",
                    models.JSONField(default=list, help_text="The path, size and kind of each file, in order."),
                ),
                ("size", models.BigIntegerField(default=0)),
                ("chunks", models.JSONField(default=list, help_text="The storage name and size of each chunk so far.")),
                (
                    "choices",
                    models.JSONField(default=list, help_text="The assignments in the download, when it has several."),
                ),
                (
                    "asking_about",
                    models.CharField(
                        choices=[("work", "Work"), ("template", "Template"), ("source", "Source")],
                        default="work",
                        max_length=10,
                    ),
                ),
                ("answers", models.JSONField(default=dict, help_text="The assignment that was chosen, for each kind.")),
                (
                    "grouping",
                    models.CharField(default="auto", help_text="Is a student a file, or a folder?", max_length=10),
                ),
                (
                    "left_out",
                    models.JSONField(default=list, help_text="The path of each file that is nobody's, and why."),
                ),
                ("layout", models.CharField(blank=True, max_length=200)),
                ("added", models.PositiveIntegerField(default=0, help_text="Files that were new.")),
                ("repeated", models.PositiveIntegerField(default=0, help_text="Files that were here already.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to="courses.assignment"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("course", "user"), name="one_membership_each"),
        ),
    ]
