"""Why a check failed becomes a code. The wording here is that of version 0.1.0."""

import json
import re
from typing import Any

from django.db import migrations

import webapp.fields

ERROR = re.compile(r"The check stopped while (.+?): (.+)\. Nothing that was uploaded is lost\.")
STAGES = {
    "waiting for a worker": "waiting",
    "unpacking the upload": "unpacking",
    "reading the files": "reading",
    "comparing the wording": "comparing",
    "reading for meaning": "embedding",
    "looking for paraphrase": "rewording",
}
CAUSES = {
    "worker_died": "the worker kept stopping, perhaps for lack of memory",
    "out_of_memory": "the server ran out of memory",
    "disk_full": "the server's disk is full",
    "database_error": "the database refused the work, or could not be reached",
    "unexpected_error": r"the server met an error \((?P<error>\w+)\), which its log describes",
    "out_of_time": r"it took more than the (?P<seconds>\d+) seconds that one step is allowed",
}


def coded(error: str) -> Any:
    parts = ERROR.fullmatch(error)
    if parts and parts[1] in STAGES:
        where = {"$code": f"site.stopped_{STAGES[parts[1]]}"}
        for name, pattern in CAUSES.items():
            if cause := re.fullmatch(pattern, parts[2]):
                why = {"$code": f"site.{name}", **cause.groupdict()}
                return {"$code": "site.check_failed", "where": where, "why": why}
    return error


def to_codes(apps: Any, schema_editor: Any) -> None:
    """Errors are written as JSON while their column is still text, and the column's type is changed afterwards."""
    scans = apps.get_model("scans", "Scan").objects
    for error in set(scans.values_list("error", flat=True)):
        scans.filter(error=error).update(error=json.dumps(coded(error)))


class Migration(migrations.Migration):
    dependencies = [("scans", "0004_forget_jobs")]

    operations = [
        migrations.RunPython(to_codes),
        migrations.AlterField(
            "scan",
            "error",
            webapp.fields.MessageField(blank=True, default=str, help_text="Why it failed, in words for the teacher."),
        ),
    ]
