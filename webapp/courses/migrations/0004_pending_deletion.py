from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("courses", "0003_messages"), ("review", "0002_keep_only_cases")]

    operations = [migrations.RenameModel("DoomedFile", "PendingDeletion")]
