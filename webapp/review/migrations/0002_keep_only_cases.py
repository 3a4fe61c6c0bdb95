from django.db import migrations

from webapp.moving import forget


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0001_initial"),
        ("audit", "0001_initial"),
        ("privacy", "0001_initial"),
        ("courses", "0002_doomed_file"),
    ]

    operations = [forget("AuditSubject", "AuditEntry", "DoomedFile", "Expiry", "RetentionPolicy")]
