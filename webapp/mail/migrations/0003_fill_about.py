from typing import Any

from django.db import migrations, models


def fill(apps: Any, _: Any) -> None:
    emails = apps.get_model("mail", "Email").objects
    if emails.exclude(assignment=None).exists():
        types = apps.get_model("contenttypes", "ContentType").objects
        about_type, _ = types.get_or_create(app_label="courses", model="assignment")
        emails.exclude(assignment=None).update(about_type=about_type, about_id=models.F("assignment"))
    changed = list(emails.exclude(scan=None, invitation=None))
    for email in changed:
        email.details |= {"scan": email.scan_id} if email.scan_id else {"invitation": str(email.invitation_id)}
    emails.bulk_update(changed, ["details"], batch_size=500)


class Migration(migrations.Migration):
    """Apart from its neighbours, since PostgreSQL alters no table whose rows the same transaction has changed."""

    dependencies = [("mail", "0002_email_about")]

    operations = [migrations.RunPython(fill)]
