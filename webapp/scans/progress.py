"""Where an assignment's check has got to."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from webapp.courses.models import Assignment
from webapp.scans.models import Scan

LONG_WAIT = timedelta(seconds=30)
PARAPHRASE_STAGES = (Scan.Stage.EMBEDDING, Scan.Stage.REWORDING)
STEPS = [
    (_("Read the files"), (Scan.Stage.WAITING, Scan.Stage.UNPACKING, Scan.Stage.READING)),
    (_("Compare the wording"), (Scan.Stage.COMPARING,)),
    (_("Look for paraphrase"), PARAPHRASE_STAGES),
]


@dataclass(frozen=True)
class Checks:
    assignment: Assignment
    current: Scan | None  # whose report is on show
    newest: Scan | None

    @property
    def running(self) -> bool:
        return self.newest is not None and self.newest.state == Scan.State.RUNNING

    @property
    def failed(self) -> bool:
        return self.newest is not None and self.newest.state == Scan.State.FAILED

    @property
    def only_paraphrase_left(self) -> bool:
        scan = self.newest
        at_last_step = scan and scan.is_current and not scan.outdated and scan.stage in PARAPHRASE_STAGES
        return self.running and bool(at_last_step)

    @property
    def stalled(self) -> bool:
        scan = self.newest
        return bool(scan and scan.stage == Scan.Stage.WAITING and timezone.now() - scan.created_at > LONG_WAIT)

    @property
    def steps(self) -> list[tuple[str, str]]:
        """Each step's name, and whether it is "done", "now" or "later"."""
        now = next(n for n, (name, stages) in enumerate(STEPS) if self.newest and self.newest.stage in stages)
        names = [str(name) for name, stages in STEPS][: None if self.assignment.paraphrase else -1]
        return [(name, "done" if n < now else "now" if n == now else "later") for n, name in enumerate(names)]

    @property
    def position(self) -> str:
        """Changes whenever the progress bar has to be drawn again."""
        scan = self.newest
        return f"{scan.stage}-{scan.done}-{scan.outdated}-{self.stalled}" if scan else ""

    @property
    def stamp(self) -> str:
        """Changes whenever a page that shows the report has become out of date."""
        published = self.current and self.current.published_at
        return f"{published.timestamp() if published else 0}-{self.newest.state if self.newest else ''}"


def checks_of(assignment: Assignment) -> Checks:
    newest = assignment.scans.order_by("-pk").values("pk")[:1]
    scans = list(assignment.scans.filter(Q(is_current=True) | Q(pk=newest)).order_by("pk"))
    return Checks(assignment, next((scan for scan in scans if scan.is_current), None), scans[-1] if scans else None)
