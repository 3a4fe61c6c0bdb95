"""What an email says, apart from how it looks: the HTML, the plain text and the outbox page all show one Letter."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True)
class Item:
    title: str
    lines: list[str] = field(default_factory=list)
    url: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    items: list[Item]
    more: str = ""


@dataclass(frozen=True)
class Attachment:
    """A PDF, made only when the email is sent."""

    url: str  # where the site offers it
    make: Callable[[], tuple[str, bytes, str]]  # its name, content and type
    on_sent: Callable[[], None]


@dataclass(frozen=True)
class Letter:
    subject: str
    title: str
    paragraphs: list[str]
    action: Link
    footer: str
    about: str = ""  # a line above the title, such as the course
    figures: list[tuple[int, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    attachment: Attachment | None = None
    optional: bool = False  # whether the reader can turn such emails off
