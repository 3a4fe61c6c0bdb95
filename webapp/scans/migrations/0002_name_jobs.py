from typing import Any

from django.db import migrations

NAMES = {
    "webapp.scans.pipeline.stages.unpack": "unpacking",
    "webapp.scans.pipeline.stages.read": "reading",
    "webapp.scans.pipeline.stages.compare_wording": "comparing",
    "webapp.scans.pipeline.stages.embed": "embedding",
    "webapp.scans.pipeline.stages.compare_meaning": "rewording",
    "webapp.review.retention.run": "retention",
    "webapp.review.shredding.shred": "shred",
    "webapp.mail.outbox.send_due": "send emails",
    "webapp.mail.outbox.prune": "prune emails",
    "webapp.mail.notify.weekly_digest": "weekly digest",
    "webapp.broker.drop_delivered": "drop delivered messages",
    "webapp.housekeeping.clear_sessions": "clear sessions",
    "webapp.courses.uploads.discard_abandoned": "discard abandoned uploads",
}


def name_jobs(apps: Any, _: Any) -> None:
    for path, name in NAMES.items():
        apps.get_model("scans", "Job").objects.filter(function=path).update(function=name)


class Migration(migrations.Migration):
    dependencies = [("scans", "0001_initial")]

    operations = [migrations.RunPython(name_jobs)]
