"""Changing how an assignment is checked. Each change runs the check again."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format

from plagcheck.matching.settings import Settings
from webapp.accounts.models import User
from webapp.audit.log import Action
from webapp.courses import materials
from webapp.courses.changes import changed
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Kind, Submission
from webapp.scans.models.report import fingerprint


@transaction.atomic
def change_settings(assignment: Assignment, user: User, **values: Any) -> bool:
    """Set `paraphrase` or any field of the engine's Settings, and say whether that changed anything."""
    assignment.refresh_from_db(from_queryset=Assignment.objects.select_for_update())
    before = assignment.all_settings
    after = before | values
    different = [name for name in values if after[name] != before.get(name)]
    if different:
        assignment.paraphrase = after.pop("paraphrase")
        assignment.settings = Settings(**after)
        assignment.save(update_fields=["options", "paraphrase"])
        changed(assignment, user, Action.SETTINGS, changed=", ".join(different))
    return bool(different)


def set_passage_aside(
    assignment: Assignment, user: User, submission: Submission, start: int, end: int, *, seen: str
) -> Submission:
    """Make a template of a passage. `seen` is the fingerprint of the text in which the user chose it."""
    text = submission.text
    if fingerprint(text) != seen or not 0 <= start < end <= len(text):
        raise Refused("This text has changed since the page was opened. Choose the passage again.")
    if not assignment.settings.set_aside_templates:
        raise Refused("Setting aside what was handed out is turned off. Turn it on under Settings first.")
    name = f"Passage set aside on {date_format(timezone.localtime(), 'j M Y, H:i')}"
    return materials.add_text(assignment, user, Kind.TEMPLATE, name, text[start:end])
