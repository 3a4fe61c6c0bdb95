"""A check and its report. Only an assignment's current scan has results, pairs and data; older ones keep totals."""

import hashlib
from dataclasses import replace
from typing import Any, Self

from django.conf import settings as site
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from plagcheck.checks import saving
from plagcheck.checks.opening import NO_EVIDENCE
from plagcheck.checks.results import Work
from plagcheck.checks.versions import labelled
from plagcheck.matching import results
from plagcheck.matching.results import Alike, CommonText
from plagcheck.matching.settings import Settings
from plagcheck.reading.evidence import FileEvidence
from webapp.courses.models import Assignment, Submission
from webapp.fields import MessageField
from webapp.jobs.models import Job

TOP_TERMS = 5


class ScanQuerySet(models.QuerySet["Scan"]):
    def current(self) -> Self:
        """Those whose report is on show: at most one an assignment."""
        return self.filter(is_current=True)

    def newest(self) -> Self:
        """Those that no later check of their assignment has followed."""
        later = Scan.objects.filter(assignment=models.OuterRef("assignment"), pk__gt=models.OuterRef("pk"))
        return self.filter(~models.Exists(later))


class Scan(models.Model):
    """People call it a check. Its wording report is published while it is still running."""

    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    class Stage(models.TextChoices):
        WAITING = "waiting", _("Waiting for a worker")
        UNPACKING = "unpacking", _("Unpacking the upload")
        READING = "reading", _("Reading the files")
        COMPARING = "comparing", _("Comparing the wording")
        EMBEDDING = "embedding", _("Reading for meaning")
        REWORDING = "rewording", _("Looking for paraphrase")

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="scans")
    started_by = models.ForeignKey(site.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    state = models.CharField(max_length=10, choices=State, default=State.RUNNING, db_index=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.WAITING)
    done = models.PositiveIntegerField(default=0, help_text="Steps of this stage so far.")
    total = models.PositiveIntegerField(default=0, help_text="Steps in this stage; 0 when that is not known.")
    outdated = models.BooleanField(default=False, help_text="The assignment changed, so the stages start again.")
    error = MessageField(default=str, blank=True, help_text="Why it failed, in words for the teacher.")

    is_current = models.BooleanField(default=False)
    options = models.JSONField(default=dict, help_text="Fields of the engine's Settings.")
    version = models.CharField(max_length=40, blank=True)
    language = models.CharField(max_length=40, blank=True)
    paraphrase_checked = models.BooleanField(default=False)
    notices = MessageField(default=list)
    has_questions = models.BooleanField(default=False, help_text="Whether it is of a test or a worksheet.")
    histogram = models.JSONField(default=list)
    compared_count = models.PositiveIntegerField(default=0)
    not_compared_count = models.PositiveIntegerField(default=0, help_text="Submissions.")
    unread_count = models.PositiveIntegerField(default=0, help_text="Files, also of submissions that were compared.")
    template_count = models.PositiveIntegerField(default=0)
    source_count = models.PositiveIntegerField(default=0)
    flagged_count = models.PositiveIntegerField(default=0, help_text="Pairs.")
    group_count = models.PositiveIntegerField(default=0)

    objects = ScanQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment"], condition=Q(state="running"), name="one_running_scan"),
            models.UniqueConstraint(fields=["assignment"], condition=Q(is_current=True), name="one_current_scan"),
        ]

    def __str__(self) -> str:
        return f"Check {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("scans:report", args=[self.assignment_id])

    @property
    def jobs(self) -> models.QuerySet[Job]:
        return Job.objects.filter(owner=self.pk)

    def alike_groups(self) -> list[Alike]:
        """With submission ids as names."""
        stored = ScanData.objects.filter(scan=self).values_list("alike", flat=True).first()
        return list(map(saving.load_alike, stored or []))

    def restated_task(self) -> CommonText | None:
        stored = ScanData.objects.filter(scan=self).values_list("task", flat=True).first()
        return CommonText(**stored) if stored else None

    @property
    def settings(self) -> Settings:
        return saving.load_settings(self.options)


class ScanData(models.Model):
    """The bulky parts of a report, apart so that lists of scans stay light."""

    scan = models.OneToOneField(Scan, models.CASCADE, primary_key=True, related_name="data")
    context = models.BinaryField(help_text="For `open_pairs`: hashes and counts.")
    terms = models.BinaryField(
        help_text="A `TermIndex` of the class's work, named by submission id: hashes and counts."
    )
    common_text = models.JSONField(default=list, help_text="The text and used_by of what much of the class has.")
    alike = models.JSONField(default=list, help_text="The members and phrases of each alike group.")
    task = models.JSONField(default=dict, help_text="The text and used_by of what the openings restate, if anything.")
    wording = MessageField(default=dict, help_text="The wording report, until the paraphrase stage has added to it.")

    def __str__(self) -> str:
        return f"Data of check {self.scan_id}"


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class Result(models.Model):
    """How one submission fared: every piece of work has one, and so has each source that is in a pair."""

    class Status(models.TextChoices):
        COMPARED = "compared", _("Compared")
        TOO_SHORT = "too short", _("Too Short")
        TOO_LARGE = "too large", _("Too Large")
        UNREAD = "unread", _("Unread")

    scan = models.ForeignKey(Scan, models.CASCADE, related_name="results")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="results")
    is_source = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status)
    cause = models.CharField(max_length=20, blank=True, help_text="If it is unread, the `reading.Status`.")
    reason = MessageField(blank=True, default=str, help_text="Why it was not compared, and what to do.")
    words = models.PositiveIntegerField(default=0)
    notices = MessageField(default=list, help_text="Its files' and the engine's; they may quote the text.")
    set_aside = models.JSONField(default=list, help_text="The start, end and kind of each stretch.")
    relation = models.CharField(max_length=20, blank=True, help_text="Of a source by one of the class: a draft or not.")
    from_readings = models.FloatField(default=0, help_text="How much of it is from templates, outside quotations.")
    top_score = models.FloatField(default=0)
    share = models.FloatField(default=0, help_text="How much of it lies in the passages of its flagged pairs.")
    flagged_count = models.PositiveIntegerField(default=0)
    group = models.PositiveIntegerField(null=True, blank=True)
    fingerprint = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scan", "submission"], name="one_result_each")]

    def __str__(self) -> str:
        return f"Result {self.pk}"

    @property
    def asides(self) -> list[results.SetAside]:
        return [results.SetAside(*stretch) for stretch in self.set_aside]

    def applied_to(self, work: Work) -> Work:
        found = replace(work, status=self.cause or self.status, reason=self.reason, words=self.words)
        found = replace(found, name=labelled(work.name, self.relation), relation=self.relation)
        return replace(found, notices=self.notices, set_aside=self.asides, from_readings=self.from_readings)

    def fits(self, text: str) -> bool:
        """False once the submission's text has changed, when the offsets here and in its pairs point elsewhere."""
        return self.fingerprint == fingerprint(text)


class PairQuerySet(models.QuerySet["Pair"]):
    def between(self, one: int, other: int) -> Self:
        return self.filter(Q(a_id=one, b_id=other) | Q(a_id=other, b_id=one))

    def of(self, submission: int) -> Self:
        return self.filter(Q(a_id=submission) | Q(b_id=submission))

    def outlines(self) -> dict[int, results.Pair]:
        """By id, the engine's pairs with their stored passages and no other evidence, which is slow to load."""

        def outline(a: int, b: int, passages: list[dict[str, Any]]) -> results.Pair:
            evidence = replace(NO_EVIDENCE, passages=[results.Passage(**passage) for passage in passages])
            return results.Pair(str(a), str(b), True, 0, 0, lambda: evidence)

        rows = self.exclude(share_of_a=None).values_list("pk", "a", "b", "evidence__passages")
        return {pk: outline(*row) for pk, *row in rows}


class Pair(models.Model):
    """Keeps its id from one check to the next. Lists should defer `evidence`.

    One that is only somebody's nearest neighbour is stored without shares or evidence: see `evidence.explain`.
    """

    scan = models.ForeignKey(Scan, models.CASCADE, related_name="pairs")
    a = models.ForeignKey(Submission, models.CASCADE, related_name="pairs_as_a")
    b = models.ForeignKey(Submission, models.CASCADE, related_name="pairs_as_b")
    b_is_source = models.BooleanField(default=False)
    rank = models.PositiveIntegerField(help_text="From 1: flagged pairs first, and best first.")
    flagged = models.BooleanField()
    apart = models.CharField(max_length=40, blank=True, help_text="What explains the likeness, so that it is no flag.")
    score = models.FloatField()
    cosine = models.FloatField()
    cosine_counts = models.BooleanField(default=True, help_text="Whether a high cosine is enough to flag it.")
    share_of_a = models.FloatField(null=True, blank=True)
    share_of_b = models.FloatField(null=True, blank=True)
    paraphrase = models.BooleanField(default=False, help_text="Whether any passage is a paraphrase.")
    translated = models.BooleanField(default=False, help_text="Whether that is from one language into another.")
    group = models.PositiveIntegerField(null=True, blank=True, help_text="From 1, best first; flagged pairs only.")
    reasons = MessageField(default=list)
    top_terms = models.JSONField(default=list, help_text="The term and used_by of the first few rare terms.")
    file_evidence = models.JSONField(default=list)
    evidence = models.JSONField(default=dict, help_text="The rare terms and passages.")

    decision: str  # only where `hooks.with_decision` has added it

    objects = PairQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scan", "a", "b"], name="one_pair_each")]
        indexes = [models.Index(fields=["scan", "rank"])]

    def __str__(self) -> str:
        return f"Pair {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("scans:pair", args=[self.a_id, self.b_id])

    @property
    def has_evidence(self) -> bool:
        return self.share_of_a is not None

    @property
    def why_apart(self) -> str:
        return self.apart and results.why_apart(self.apart)

    @property
    def top_share(self) -> float:
        return max(self.share_of_a or 0, self.share_of_b or 0)

    def set_evidence(self, evidence: results.Evidence) -> None:
        self.share_of_a, self.share_of_b, self.reasons = evidence.share_of_a, evidence.share_of_b, evidence.reasons
        self.paraphrase = any(passage.kind == "paraphrase" for passage in evidence.passages)
        self.translated = any(passage.translated for passage in evidence.passages)
        self.top_terms = [{"term": term.term, "used_by": term.used_by} for term in evidence.rare_terms[:TOP_TERMS]]
        self.evidence = saving.dump_evidence(evidence)

    def as_match(self) -> results.Pair:
        """The engine's own pair, with submission ids as names."""
        evidence = NO_EVIDENCE
        if self.share_of_a is not None and self.share_of_b is not None:
            evidence = saving.load_evidence(self.reasons, self.share_of_a, self.share_of_b, self.evidence)
        a, b = str(self.a_id), str(self.b_id)
        return results.Pair(
            a,
            b,
            self.flagged,
            self.score,
            self.cosine,
            lambda: evidence,
            apart=self.apart,
            cosine_counts=self.cosine_counts,
        )

    @property
    def file_clues(self) -> list[FileEvidence]:
        return [FileEvidence.from_dict(clue) for clue in self.file_evidence]
