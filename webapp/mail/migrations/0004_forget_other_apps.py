from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("mail", "0003_fill_about")]

    operations = [migrations.RemoveField("email", name) for name in ("assignment", "invitation", "scan")]
