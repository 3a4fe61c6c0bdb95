"""A check and its parts, whether it ran on the site or on the command line."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from plagcheck.checks.versions import Version
from plagcheck.matching.results import Alike, CommonText, Pair, SetAside
from plagcheck.matching.settings import Settings
from plagcheck.messages import Message
from plagcheck.reading import FileEvidence, FileFacts
from plagcheck.sections import Mark, Section

COMPARED = "compared"


@dataclass(frozen=True)
class FileRecord:
    name: str
    sha256: str = ""
    unread: str = ""  # why it was not compared


@dataclass(frozen=True)
class Work:
    """A submission, a source or a template."""

    name: str
    files: Sequence[FileRecord] = ()
    status: str = COMPARED  # or "too short", or a `reading.Status`; before the comparison it means "readable"
    reason: str = ""  # why it was not compared
    words: int = 0
    notices: Sequence[str] = ()
    text: str = ""  # in a finished check, needed only where its pairs' passages are shown
    sections: Sequence[Section] = ()
    marks: Sequence[Mark] = ()
    facts: Sequence[FileFacts] = ()
    set_aside: Sequence[SetAside] = ()
    from_readings: float = 0  # as in `TextSummary`
    is_source: bool = False
    is_reference: bool = False  # a source that is a reference answer
    found_among: int = 0  # for a source that a search of an archive gave, how many documents that holds
    people: Sequence[str] = ()  # other names, emails and ids by which its authors are known
    authors: Collection[str] = ()  # from `identity`: two works that have one in common are never paired
    section: str = ""  # of the class
    team: int = 0  # the same for partners, who may share their data, and 0 for somebody who has none
    team_shares_all: bool = False  # whether they may share everything else too
    filed_under: str = ""  # of a source: the folder, download or assignment that it came in
    relation: str = ""  # of a source by one of the class, once checked: "draft" or "earlier work"
    history: Sequence[Version] = ()  # the oldest first, and this one last
    late: bool = False
    earlier_attempts: int = 0
    attempts_included: bool = False

    @property
    def is_unread(self) -> bool:
        """Whether none of its files gave any text."""
        return self.status != COMPARED and all(file.unread for file in self.files)

    def remarks(self) -> list[str]:
        """The files that were left unread although others were read, how it was handed in, and its notices."""
        unread = [] if self.is_unread else [file for file in self.files if file.unread]
        remarks = [Message("checks.file_not_compared", name=file.name, reason=file.unread) for file in unread]
        if self.late:
            remarks.append(Message("checks.late"))
        if self.earlier_attempts:
            code = "checks.attempts_included" if self.attempts_included else "checks.attempts_superseded"
            remarks.append(Message(code, count=self.earlier_attempts))
        return [*remarks, *self.notices]


@dataclass(frozen=True)
class Finding:
    """The engine's pair, and what is known of it besides the texts."""

    pair: Pair  # its `a` and `b` are keys of `Check.works`
    file_evidence: Sequence[FileEvidence] = ()
    decision: str = ""
    compared: bool = True  # when not, the pair's zeros mean nothing and must not be shown
    group: int | None = None  # from 1

    def clues(self) -> list[str]:
        return [clue.describe() for clue in self.file_evidence]


@dataclass(frozen=True)
class Check:
    title: str
    checked_at: datetime
    version: str
    works: Mapping[str, Work]
    findings: Sequence[Finding]  # best first
    settings: Settings
    language: str
    paraphrase_checked: bool
    notices: Sequence[str] = ()
    templates: int = 0
    sources: int = 0
    alike: Sequence[Alike] = ()
    task: CommonText | None = None

    @property
    def submissions(self) -> list[Work]:
        return [work for work in self.works.values() if not work.is_source]

    @property
    def not_compared(self) -> list[Work]:
        return [work for work in self.submissions if work.status != COMPARED]

    @property
    def flagged(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.pair.flagged]

    @property
    def apart(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.pair.apart]

    @cached_property
    def groups(self) -> list[list[str]]:
        """The keys of each group's members, in the order of the groups' numbers."""
        members: dict[int, set[str]] = defaultdict(set)
        for finding in self.findings:
            if finding.group:
                members[finding.group] |= {finding.pair.a, finding.pair.b}
        return [sorted(key for key in members[number] if not self.works[key].is_source) for number in sorted(members)]

    def names(self, keys: Iterable[str]) -> list[str]:
        return sorted(self.works[key].name for key in keys)

    def sides(self, finding: Finding) -> tuple[Work, Work]:
        return self.works[finding.pair.a], self.works[finding.pair.b]
