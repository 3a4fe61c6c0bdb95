"""An assignment as the engine wants it. Texts are named by their submission's id."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from plagcheck.matching.compare import compare
from plagcheck.matching.paraphrase import Embedding
from plagcheck.matching.results import Report
from plagcheck.reading import FileFacts, Limits, refusals
from plagcheck.reports.check import NO_TEXT
from webapp.courses.models import Assignment, Document, Kind, Submission, join_texts
from webapp.courses.students import author_keys
from webapp.scans.models import Result
from webapp.scans.models.report import fingerprint


@dataclass(frozen=True)
class Entry:
    """One submission. With a `refusal`, the engine does not see it."""

    text: str
    notices: list[str]
    facts: list[FileFacts]
    unread_files: int
    refusal: tuple[Result.Status, str] | None

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.text)


@dataclass(frozen=True)
class Inputs:
    assignment: Assignment
    work: dict[str, Entry]
    templates: dict[str, Entry]
    sources: dict[str, Entry]  # the work of earlier assignments too
    authors: dict[str, set[str]]

    @cached_property
    def pairable(self) -> dict[str, Entry]:
        return {name: entry for name, entry in (self.work | self.sources).items() if not entry.refusal}

    def compare(
        self, progress: Callable[[str, int, int], None], embeddings: Mapping[str, Embedding] | None = None
    ) -> Report:
        """Wording alone, unless embeddings are given."""
        return compare(
            texts(self.work),
            templates=list(texts(self.templates).values()),
            sources=texts(self.sources),
            authors={name: keys for name, keys in self.authors.items() if keys and name in self.pairable},
            settings=self.assignment.settings,
            paraphrase=embeddings is not None,
            embeddings=embeddings,
            progress=progress,
        )

    def can_pair(self, report: Report) -> bool:
        compared = {name for name, summary in report.texts.items() if summary.status == "compared"}
        return len(compared) > 1 and not compared.isdisjoint(self.work)


def texts(entries: Mapping[str, Entry]) -> dict[str, str]:
    return {name: entry.text for name, entry in entries.items() if not entry.refusal}


def submissions_for(assignment: Assignment) -> QuerySet[Submission]:
    earlier = Q(assignment__in=list(assignment.earlier.values_list("pk", flat=True)), kind=Kind.WORK)
    return Submission.objects.filter(Q(assignment=assignment) | earlier, removed=False)


def load(assignment: Assignment) -> Inputs:
    submissions = submissions_for(assignment)
    entries, limits = load_entries(submissions), Limits.from_env()
    by_kind: dict[str, dict[str, Entry]] = {kind: {} for kind in Kind}
    authors = {}
    for submission in submissions.order_by("pk").prefetch_related("students").iterator(chunk_size=5000):
        kind = submission.kind if submission.assignment_id == assignment.pk else Kind.SOURCE
        by_kind[kind][str(submission.pk)] = entries.get(submission.pk) or _entry([], limits)
        authors[str(submission.pk)] = author_keys(submission)
    return Inputs(assignment, by_kind[Kind.WORK], by_kind[Kind.TEMPLATE], by_kind[Kind.SOURCE], authors)


def load_entries(submissions: QuerySet[Submission]) -> dict[int, Entry]:
    documents = defaultdict(list)
    included = Document.objects.filter(submission__in=submissions, included=True)
    for document in included.only("submission_id", "state", "reason", "text", "words", "notices", "facts"):
        documents[document.submission_id].append(document)
    limits = Limits.from_env()
    return {pk: _entry(its_documents, limits) for pk, its_documents in documents.items()}


def _entry(documents: list[Document], limits: Limits) -> Entry:
    text = join_texts(document.text for document in documents)
    reasons = [document.reason for document in documents if document.state == Document.State.UNREAD]
    refusal = None
    if not text.strip():
        refusal = Result.Status.UNREAD, " ".join(_each_once(reasons)) or NO_TEXT
    elif sum(document.words for document in documents) > limits.words:
        refusal = Result.Status.TOO_LARGE, refusals.too_many_words(limits).message
    notices = _each_once(notice for document in documents for notice in document.notices)
    facts = [FileFacts.from_dict(document.facts) for document in documents if document.facts]
    return Entry(text, notices, facts, len(reasons), refusal)


def _each_once(sentences: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(sentences))
