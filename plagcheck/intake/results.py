"""What intake takes, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path
from typing import Literal, Self

from plagcheck.messages import Message, code_of
from plagcheck.reading import Document, ReadError, Status, refusals
from plagcheck.sections import Mark, Section

Grouping = Literal["auto", "files", "folders"]
Original = Path | BytesIO


@dataclass(frozen=True)
class Entry:
    """One file that the teacher gave."""

    name: str  # its path as the teacher had it, such as "Essay 1/Mira Okafor/essay.docx"; never used on disk
    path: Path


@dataclass(frozen=True)
class Columns:
    """What the columns of an answer table hold, by position from 0."""

    names: tuple[int, ...] = ()  # joined in this order
    email: int | None = None
    answers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Choices:
    """What the teacher can say when the guess is wrong, or there is nothing to guess from."""

    assignment: str | None = None  # which one, when a download mixes several
    columns: Mapping[str, Columns] = field(default_factory=dict)  # by `Table.name`
    grouping: Grouping = "auto"  # outside an LMS download: is a student a file, or a folder?


@dataclass(frozen=True)
class Person:
    name: str
    email: str = ""  # in lower case
    user_id: str = ""  # the same in every assignment of one LMS, such as "canvas:48213"
    other_ids: tuple[str, ...] = ()  # in other systems, such as "number:s1024" and "user:mokafor"

    @property
    def ids(self) -> list[str]:
        return [key for key in (self.email, self.user_id, *self.other_ids) if key]


@dataclass(frozen=True)
class File:
    name: str  # as the student called it, without what the LMS added
    origin: str  # where it was in the upload, ZIPs included
    path: Path | None = None  # its bytes, unchanged; None for a table's row, or if refused before it was unpacked
    size: int = 0
    sha256: str = ""
    text: str | None = None  # an answer that was typed in: compare this, and do not read the file
    refusal: str = ""  # why it cannot be compared, and what to do
    status: str = ""  # the kind of refusal, a `reading.Status`; empty for a file that is only left out
    sections: tuple[Section, ...] = ()  # of `text`; none when all of it is prose
    marks: tuple[Mark, ...] = ()
    dated: str = ""  # when its ZIP says that it was written, in ISO 8601
    held: BytesIO | None = field(default=None, compare=False, repr=False)  # the bytes of a table's row

    @property
    def original(self) -> Original | None:
        """Where its bytes are."""
        return self.path or self.held

    def refused(self, error: ReadError) -> Self:
        return replace(self, refusal=error.message, status=error.status)

    @property
    def outcome(self) -> Document | ReadError | None:
        """What reading it gives, where intake knows that already."""
        if self.refusal:
            return ReadError(self.status or Status.UNREADABLE, self.refusal)
        if self.text is None:
            return None
        return (
            Document(self.text, sections=self.sections, marks=self.marks) if self.text.strip() else refusals.no_text()
        )


@dataclass(frozen=True)
class Submission:
    """One attempt by one student or group. Where only some of its files were replaced, those are a second entry."""

    owner: str  # the same for all their attempts, and in every download of this assignment
    name: str  # to show; namesakes share it
    files: tuple[File, ...]
    people: tuple[Person, ...] = ()  # several for a group; none when the download does not say, as in blind marking
    attempt: str = ""  # of one owner's attempts, the later sorts later; empty when the download does not tell
    late: bool = False
    superseded: bool = False
    section: str = ""  # of the class, from a folder or a column

    @property
    def key(self) -> str:
        """Names the attempt, and is the same when it is uploaded again."""
        return f"{self.owner}@{self.attempt}" if self.attempt else self.owner


@dataclass(frozen=True)
class Table:
    """An answer table, and how its columns were understood."""

    name: str  # where it was in the upload
    file: File
    headers: tuple[str, ...]
    example: tuple[str, ...]  # the start of one cell from each column
    columns: Columns


@dataclass(frozen=True)
class Intake:
    submissions: tuple[Submission, ...]  # by name, then attempt
    layouts: tuple[str, ...]  # what was recognised, such as "Moodle"
    tables: tuple[Table, ...]
    left_out: tuple[File, ...]  # files that are nobody's hand-in; `refusal` says why

    @property
    def handouts(self) -> list[File]:
        """Those left out that may be templates."""
        return [file for file in self.left_out if code_of(file.refusal) == "intake.handout"]


class IntakeError(Exception):
    """A choice does not fit the upload. The message is for the teacher."""


class SeveralAssignments(IntakeError):
    def __init__(self, names: list[str]) -> None:
        super().__init__(Message("intake.several_assignments", names=", ".join(names)))
        self.names = names
