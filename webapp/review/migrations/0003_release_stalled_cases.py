from typing import Any

from django.db import migrations
from django.db.models import Q


def release(apps: Any, _: Any) -> None:
    """Cases that were left with somebody who no longer reviews go back to the queue."""
    gone = Q(assignee__is_active=False) | Q(assignee__role="teacher")
    apps.get_model("review", "Case").objects.filter(gone, outcome="").update(assignee=None)


class Migration(migrations.Migration):
    dependencies = [("review", "0002_keep_only_cases")]
    operations = [migrations.RunPython(release, migrations.RunPython.noop)]
