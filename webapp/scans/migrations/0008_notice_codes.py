"""What a stored report says about its files, and why it has no paraphrase, become codes. The wording is 0.1.0's."""

import re
from typing import Any

from django.db import migrations

from plagcheck.messages import to_json
from webapp.courses.migrations._sentences import coded

NO_PARAPHRASE = {
    "matching.unknown_language": r"Paraphrase was not checked: the model does not know this class's language\.",
    "matching.unsupported_language": r"Paraphrase was not checked: the model does not know (?P<language>.+)\.",
    "matching.no_model": r"Paraphrase was not checked\. (?P<cause>.+)",
}


def coded_notice(notice: Any) -> Any:
    if not isinstance(notice, str):  # it is a code already
        return notice
    for code, pattern in NO_PARAPHRASE.items():
        if match := re.fullmatch(pattern, notice, re.DOTALL):
            return {"$code": code, **match.groupdict()}
    return coded(notice)


def to_codes(apps: Any, schema_editor: Any) -> None:
    scans, results = (apps.get_model("scans", name).objects for name in ("Scan", "Result"))
    for rows in (scans, results):
        for pk, notices in list(rows.exclude(notices=[]).values_list("pk", "notices")):
            rows.filter(pk=pk).update(notices=[coded_notice(notice) for notice in to_json(notices)])
    for pk, reason in list(results.filter(status="unread").values_list("pk", "reason")):
        results.filter(pk=pk).update(reason=coded_notice(to_json(reason)))


class Migration(migrations.Migration):
    dependencies = [("scans", "0007_check_once")]

    operations = [migrations.RunPython(to_codes)]
