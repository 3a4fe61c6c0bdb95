"""What this app does for the apps below it."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils.translation import gettext

from webapp.accounts.models import User
from webapp.accounts.signals import stopped_reviewing
from webapp.courses.errors import Refused
from webapp.courses.hooks import may_review
from webapp.courses.models import Student, Submission
from webapp.courses.signals import author_replaced, merging, rows_lost
from webapp.review import cases, decisions, keeping, panel, printing, records
from webapp.scans import hooks
from webapp.scans.models import Scan
from webapp.scans.signals import published

may_review.implement(cases.may_review)
hooks.decision_panel.implement(panel.render)
hooks.decisions.implement(cases.decisions)
hooks.history.implement(printing.history)
hooks.outcomes.implement(cases.outcomes)
hooks.ruling.implement(printing.ruling)
hooks.student_records.implement(printing.student_records)
hooks.with_decision.implement(cases.with_decision)


@receiver(published)
def sync_cases(scan: Scan, **_: Any) -> None:
    cases.sync(scan)


@receiver(merging)
def move_cases(old: Submission, new: Submission, **_: Any) -> bool:
    records.follow_work(old, new)
    return cases.move(old, new)


@receiver(author_replaced)
def move_records(old: Student, new: Student, submissions: Collection[Submission], **_: Any) -> None:
    records.follow_author(old, new, submissions)


@receiver(rows_lost)
def spare_referrals(submissions: QuerySet[Submission], **_: Any) -> None:
    if cases.open_referrals(submissions).exists():
        raise Refused(gettext("With those columns, a row that is part of an open referral would be lost."))
    keeping.keep_records(submissions)


@receiver(stopped_reviewing)
def release_cases(admin: User, person: User, **_: Any) -> None:
    decisions.release(admin, person)
