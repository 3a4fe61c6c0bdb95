"""Deleting assignments that nobody has touched for a set period. Off until an admin sets one."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from webapp.accounts.models import User
from webapp.audit import log as audit
from webapp.courses.models import Assignment, Document, Upload
from webapp.mail.models import Email, Status
from webapp.privacy import deletion, emails
from webapp.privacy.models import Expiry, RetentionPolicy
from webapp.review.models import Case, CaseEvent, Record

WARNING_DAYS = 14
SHORTEST_DAYS = 30


def period() -> int | None:
    return RetentionPolicy.objects.values_list("days", flat=True).first()


@transaction.atomic
def set_period(user: User, days: int | None) -> None:
    if days == period():
        return
    if days is None:
        RetentionPolicy.objects.all().delete()
    else:
        RetentionPolicy.objects.update_or_create(pk=1, defaults={"days": days})
    audit.record(user, audit.Action.SETTINGS, changed="retention period", days=days or "off")
    _lift_warnings(days)


def run() -> None:
    """Warn of what is nearly due, and delete what was warned of. Running it twice does no harm."""
    days = period()
    _lift_warnings(days)
    if days is None:
        return
    today = timezone.localdate()
    delete_on = today + timedelta(days=WARNING_DAYS)
    for assignment in nearly_due(days).filter(expiry=None):
        with transaction.atomic():
            Expiry.objects.create(assignment=assignment, delete_on=delete_on)
            emails.retention_warning(assignment, delete_on)
    # The days of grace do not start until the mail server has taken the warning.
    unsent = Email.objects.filter(kind=emails.RETENTION, status=Status.WAITING)
    Expiry.objects.filter(assignment__in=unsent.values("about_id")).update(delete_on=delete_on)
    for key in list(Expiry.objects.filter(delete_on__lte=today).values_list("pk", flat=True)):
        # Asked again for each, since a teacher may act while a long run is under way.
        with suppress(deletion.OpenReferral), transaction.atomic():
            if due := nearly_due(days).filter(pk=key, expiry__delete_on__lte=today).first():
                deletion.delete_assignment(None, due)


def nearly_due(days: int) -> QuerySet[Assignment]:
    """Those with no upload, decision or hearing for all but the last days of the period, and no open referral."""
    since = timezone.now() - timedelta(days=days - WARNING_DAYS)
    this = OuterRef("pk")
    referred = Case.objects.awaiting_outcome().filter(Q(a__assignment=this) | Q(b__assignment=this))
    of_its_work = Q(case__a__assignment=this) | Q(case__b__assignment=this)
    return Assignment.objects.filter(
        ~Exists(Upload.objects.filter(assignment=this, created_at__gte=since)),
        ~Exists(Document.objects.filter(submission__assignment=this, created_at__gte=since)),
        ~Exists(CaseEvent.objects.filter(of_its_work, at__gte=since)),
        ~Exists(Record.objects.filter(of_its_work | Q(submission__assignment=this), hearing_on__gte=since.date())),
        ~Exists(referred),
        created_at__lt=since,
    )


def _lift_warnings(days: int | None) -> None:
    """What is no longer due is warned of afresh if its time comes again."""
    Expiry.objects.exclude(assignment__in=nearly_due(days) if days else []).delete()
