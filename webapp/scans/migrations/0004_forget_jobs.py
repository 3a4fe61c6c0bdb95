from django.db import migrations

from webapp.moving import forget


class Migration(migrations.Migration):
    dependencies = [("scans", "0003_detach_jobs"), ("jobs", "0001_initial")]

    operations = [forget("Job", "Heartbeat")]
