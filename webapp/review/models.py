"""What people decided about two submissions. It belongs to no check, so it outlives them all."""

from datetime import date, datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from webapp.courses.models import Assignment, Student, Submission
from webapp.fields import MessageField
from webapp.scans.rulings import Decision, Outcome

# How far a score must rise after a decision before the pair is marked for a second look.
NOTABLE_RISE = 0.15

LONGEST_SANCTION, LONGEST_RESPONSE = 500, 20_000
FIRST_HEARING, LAST_HEARING = date(2000, 1, 1), date(2099, 12, 31)  # a day outside these is a slip of the finger

SETTLED = (Decision.NO_CONCERN, Decision.PERMITTED, Decision.POOR_PRACTICE)
GROWN = Q(decision__in=SETTLED, flagged=True, score__gte=F("decided_score") + NOTABLE_RISE)
AWAITING_OUTCOME = Q(decision=Decision.REFERRED, outcome="")
UNDECIDED = Q(decision=Decision.OPEN, flagged=True)
QUEUED = Q(flagged=True) | Q(decision=Decision.REFERRED)


class CaseQuerySet(models.QuerySet["Case"]):
    def queued(self) -> Self:
        return self.filter(QUEUED)

    def awaiting_outcome(self) -> Self:
        return self.filter(AWAITING_OUTCOME)

    def involving(self, submissions: models.QuerySet[Submission]) -> Self:
        return self.filter(Q(a__in=submissions) | Q(b__in=submissions))


class Case(models.Model):
    """Every pair that is flagged now has one, and so has every pair on which somebody has acted."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="cases")
    a = models.ForeignKey(Submission, models.CASCADE, related_name="cases_as_a")
    b = models.ForeignKey(Submission, models.CASCADE, related_name="cases_as_b")
    created_at = models.DateTimeField(default=timezone.now)

    # Copied from the latest report, so that the queue reads one table.
    flagged = models.BooleanField(default=False)
    score = models.FloatField(default=0)
    share = models.FloatField(default=0, help_text="The larger of the two shares.")
    group = models.PositiveIntegerField(null=True, blank=True)

    decision = models.CharField(max_length=15, choices=Decision, default=Decision.OPEN)
    decided_score = models.FloatField(default=0, help_text="The score when the decision was made.")
    referred_at = models.DateTimeField(null=True, blank=True)
    assignee = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    # The most serious of its students' outcomes, once each has one.
    outcome = models.CharField(max_length=15, choices=Outcome, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    version = models.PositiveIntegerField(default=0, help_text="Counts people's changes, to catch two at once.")

    objects = CaseQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "a", "b"], name="one_case_each"),
            models.CheckConstraint(condition=Q(a__lt=F("b")), name="case_sides_in_order"),
        ]

    def __str__(self) -> str:
        return f"Case {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("scans:pair", args=[self.a_id, self.b_id])

    @property
    def referred(self) -> bool:
        return self.decision == Decision.REFERRED

    @property
    def grew(self) -> bool:
        """Whether a later check found much more than whoever let the pair pass had seen."""
        return self.decision in SETTLED and self.flagged and self.score >= self.decided_score + NOTABLE_RISE


class Record(models.Model):
    """What a referral came to for one of its students."""

    case = models.ForeignKey(Case, models.CASCADE, null=True, blank=True, related_name="records")
    # These two take the place of the case once the other side has been deleted: the student's own work, and the date.
    submission = models.ForeignKey(Submission, models.CASCADE, null=True, blank=True, related_name="kept_records")
    case_created_at = models.DateTimeField(null=True, blank=True)
    student = models.ForeignKey(Student, models.CASCADE, related_name="records")
    outcome = models.CharField(max_length=15, choices=Outcome, blank=True)
    for_the_pair = models.BooleanField(default=False, help_text="The outcome was given without saying who did what.")
    sanction = models.TextField(blank=True)
    hearing_on = models.DateField(null=True, blank=True)
    response = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["case", "student"], name="one_record_each"),
            models.CheckConstraint(
                condition=Q(case__isnull=False, submission__isnull=True)
                | Q(case__isnull=True, submission__isnull=False, case_created_at__isnull=False),
                name="record_of_case_or_work",
            ),
        ]

    def __str__(self) -> str:
        return f"Record {self.pk}"

    @property
    def assignment(self) -> Assignment:
        owner = self.case or self.submission
        assert owner
        return owner.assignment

    @property
    def came_up_at(self) -> datetime:
        moment = self.case.created_at if self.case else self.case_created_at
        assert moment
        return moment

    @property
    def outcome_label(self) -> str:
        """Upheld for a pair is no finding against the one who was copied, and must never read as one."""
        label = self.get_outcome_display()
        return gettext("%(outcome)s, for the pair") % {"outcome": label} if self.for_the_pair else label


class CaseEvent(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="history")
    # Whose record it changed. The other students of the case are never shown it.
    student = models.ForeignKey(Student, models.CASCADE, null=True, blank=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    summary = MessageField(help_text="What was done, in the product's own words; it names no student.")
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return str(self.summary)
