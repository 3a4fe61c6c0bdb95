"""An assignment as the engine wants it."""

from dataclasses import dataclass
from functools import cached_property

from plagcheck.checks import assembly
from plagcheck.checks.results import COMPARED
from plagcheck.matching.results import Report
from webapp.courses.models import Assignment, Document, Kind
from webapp.courses.roster import whos_of
from webapp.scans.models.report import fingerprint
from webapp.scans.works import load_works, submissions_for


@dataclass(frozen=True)
class Inputs(assembly.Inputs):
    assignment: Assignment
    drawn_on: set[int]  # every submission that plays a part
    unread_files: int  # of the class

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        return {key: fingerprint(work.text) for key, work in self.works.items()}

    def can_pair(self, report: Report) -> bool:
        compared = [self.works[key] for key, summary in report.texts.items() if summary.status == COMPARED]
        return len(compared) > 1 and not all(work.is_source for work in compared)


def load(assignment: Assignment) -> Inputs:
    submissions = submissions_for(assignment)
    works = load_works(assignment.pk, submissions.exclude(kind=Kind.TEMPLATE))
    templates = load_works(assignment.pk, submissions.filter(kind=Kind.TEMPLATE))
    files = Document.objects.filter(submission__in=assignment.submissions.work(), included=True)
    return Inputs(
        works,
        list(templates.values()),
        assignment.settings,
        assignment,
        whos={str(pk): who for pk, who in whos_of(submissions.exclude(kind=Kind.TEMPLATE)).items()},
        drawn_on=set(map(int, works | templates)),
        unread_files=files.filter(state=Document.State.UNREAD).count(),
    )
