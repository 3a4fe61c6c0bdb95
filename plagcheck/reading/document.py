"""What reading a file gives: a document, or the reason why there is none."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Self

from plagcheck.sections import Mark, Section


@dataclass(frozen=True)
class FileFacts:
    """What a file says about its own making. Anybody can edit these, so they only ever support a flag."""

    sha256: str = ""
    size: int = 0
    author: str = ""
    last_editor: str = ""
    editing_sessions: tuple[str, ...] = ()  # Word's "rsids"
    images: tuple[str, ...] = ()  # a hash of each embedded picture
    created: str = ""  # in ISO 8601, with a time zone only if the file gives one
    modified: str = ""

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"editing_sessions": list(self.editing_sessions), "images": list(self.images)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return cls(**_with_tuples(data))


@dataclass(frozen=True)
class Document:
    text: str  # paragraphs are separated by a blank line
    format: str = "text"
    notices: tuple[str, ...] = ()  # whole sentences for the teacher
    hidden_text: str = ""  # not part of `text`
    ocr: bool = False
    facts: FileFacts = FileFacts()
    sections: tuple[Section, ...] = ()  # none when all of it is prose
    marks: tuple[Mark, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        sections = [vars(section) for section in self.sections]
        return vars(self) | {"notices": list(self.notices), "facts": self.facts.as_dict(), "sections": sections}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        sections = [Section(**section) for section in data["sections"]]
        marks = [Mark(*mark) for mark in data["marks"]]
        facts = FileFacts.from_dict(data["facts"])
        return cls(**_with_tuples(data | {"facts": facts, "sections": sections, "marks": marks}))


def _with_tuples(data: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()}


class Status(StrEnum):
    PASSWORD = "password"
    NO_TEXT = "no text"
    SCAN = "scan"
    DAMAGED = "damaged"
    TOO_LARGE = "too large"
    TOO_SLOW = "too slow"
    LINK = "link"
    DATA = "data"  # figures or a log
    UNKNOWN_FORMAT = "unknown format"
    UNREADABLE = "unreadable"  # the file is missing, or may not be opened


class ReadError(Exception):
    """A file gave no text. The message gives the cause and what to do, and holds neither a name nor the file's text."""

    def __init__(self, status: str, message: str) -> None:
        super().__init__(str(status), message)
        self.status = str(status)
        self.message = message

    def __str__(self) -> str:
        return self.message

    def as_dict(self) -> dict[str, str]:
        return {"status": self.status, "message": self.message}

    @classmethod
    def from_dict(cls, data: dict[str, str]) -> Self:
        return cls(data["status"], data["message"])
