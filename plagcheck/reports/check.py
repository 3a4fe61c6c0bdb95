"""A finished check as the exports need it, whether it ran on the site or on the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from plagcheck.matching.results import Pair, Passage, SetAside
from plagcheck.matching.settings import Settings
from plagcheck.reading import FileEvidence

COMPARED = "compared"
TOO_SHORT = "It is too short to compare: so few words can be alike by chance. Ask whether this is all of the work."
NO_TEXT = "There is no text in this submission. Ask the student to hand it in again."


@dataclass(frozen=True)
class FileRecord:
    name: str
    sha256: str = ""
    unread: str = ""  # why it was not compared


@dataclass(frozen=True)
class Work:
    """A submission or a source."""

    name: str
    files: Sequence[FileRecord] = ()
    status: str = COMPARED
    reason: str = ""  # why it was not compared
    words: int = 0
    notices: Sequence[str] = ()
    text: str = ""  # needed only where its pairs' passages are shown
    set_aside: Sequence[SetAside] = ()
    is_source: bool = False
    people: Sequence[str] = ()  # other names, emails and ids by which its authors are known

    def remarks(self) -> list[str]:
        """Its notices, and the files that were left unread although others were compared."""
        unread = [file for file in self.files if file.unread and file.unread not in self.reason]
        return [*(f"{file.name} was not compared. {file.unread}" for file in unread), *self.notices]


@dataclass(frozen=True)
class Finding:
    pair: Pair  # its `a` and `b` are keys of `Check.works`
    file_evidence: Sequence[FileEvidence] = ()
    decision: str = ""
    compared: bool = True  # when not, the pair's zeros mean nothing and must not be shown

    def clues(self) -> list[str]:
        return [clue.describe() for clue in self.file_evidence]


@dataclass(frozen=True)
class Check:
    title: str
    checked_at: datetime
    version: str
    works: Mapping[str, Work]
    findings: Sequence[Finding]  # best first
    groups: Sequence[Sequence[str]]
    settings: Settings
    language: str
    paraphrase_checked: bool
    notices: Sequence[str] = ()
    templates: int = 0
    sources: int = 0

    @property
    def submissions(self) -> list[Work]:
        return [work for work in self.works.values() if not work.is_source]

    @property
    def flagged(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.pair.flagged]

    def sides(self, finding: Finding) -> tuple[Work, Work]:
        return self.works[finding.pair.a], self.works[finding.pair.b]

    def group_numbers(self) -> dict[str, int]:
        return {key: number for number, group in enumerate(self.groups, 1) for key in group}


@dataclass(frozen=True)
class Event:
    """A line of a pair's decision history, or of the audit log."""

    at: datetime
    who: str
    what: str
    note: str = ""


def distinct_names(names: Sequence[str]) -> list[str]:
    """Namesakes are numbered, so that a pair always says which one it means."""
    taken = set(names)
    last_number: dict[str, int] = {}
    result = []
    for name in names:
        label = name
        if name in last_number:
            while label in taken:
                last_number[name] += 1
                label = f"{name} ({last_number[name]})"
            taken.add(label)
        last_number.setdefault(name, 1)
        result.append(label)
    return result


def about_passage(passage: Passage) -> str:
    if passage.kind == "paraphrase":
        return "Similar meaning in other words, which is weaker evidence than shared wording"
    few = {0: "nobody else has it", 1: "1 other text has it too"}
    others = few.get(passage.classmates, f"{passage.classmates:,} other texts have it too")
    return f"{passage.words:,} words match; {others}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """Only all is 100%, and only nothing is 0%."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"
