"""Changing how an assignment is checked. Each change runs the check again."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from plagcheck.matching.results import Span
from plagcheck.matching.settings import Settings
from webapp import local
from webapp.accounts.models import User
from webapp.audit.log import Action
from webapp.courses import materials
from webapp.courses.changes import changed
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Kind, Submission
from webapp.languages import in_english
from webapp.scans.models.report import Pair, fingerprint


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


@transaction.atomic
def set_passage_aside(
    assignment: Assignment, user: User, submission: Submission, other: Submission, start: int, end: int, *, seen: str
) -> None:
    """Make a template of a passage. `seen` is the fingerprint of the text in which the user chose it."""
    text = submission.text
    if fingerprint(text) != seen or not 0 <= start < end <= len(text):
        raise Refused(gettext("This text has changed since the page was opened. Choose the passage again."))
    if not assignment.settings.set_aside_templates:
        raise Refused(gettext("Setting aside what was handed out is turned off. Turn it on under Settings first."))
    with in_english():
        name = f"Passage set aside on {local.moment(timezone.now())}"
    for passage in (text[start:end], *_reworded_as(assignment, submission, other, (start, end))):
        materials.add_text(assignment, user, Kind.TEMPLATE, name, passage)


def _reworded_as(assignment: Assignment, submission: Submission, other: Submission, span: Span) -> list[str]:
    """The other side of a paraphrase, which has other words and so needs a template of its own."""
    rows = Pair.objects.filter(scan__assignment=assignment, a=submission, b=other)
    passages = (passage for row in rows for passage in row.as_match().passages if passage.kind == "paraphrase")
    return [other.text[p.b_start : p.b_end] for p in passages if (p.a_start, p.a_end) == span]
