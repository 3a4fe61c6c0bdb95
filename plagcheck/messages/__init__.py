"""Reasons, statuses and notices as data: a code with arguments, from which a sentence is made.

The code `reading.damaged` is the entry `damaged` of `SENTENCES` in the module `reading` of this package.
"""

import re
from collections.abc import Iterable
from datetime import date
from gettext import NullTranslations
from importlib import import_module
from pathlib import Path
from string import Formatter
from typing import Any, Protocol, Self


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def language(self) -> str: ...
    def separators(self) -> tuple[str, str]: ...
    def long_day(self, day: date) -> str: ...


class English(NullTranslations):
    def language(self) -> str:
        return "en"

    def separators(self) -> tuple[str, str]:
        """Of thousands, and of decimals."""
        return ",", "."

    def long_day(self, day: date) -> str:
        return f"{day.day} {day:%B %Y}"


translations: Translations = English()  # the site puts its reader's language here


class _LocalFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "date":  # given in ISO 8601, which can be stored
            return translations.long_day(date.fromisoformat(value))
        written = format(value, format_spec)
        if not isinstance(value, int | float):
            return written
        thousands, decimals = translations.separators()
        return written.translate({ord(","): thousands, ord("."): decimals})


local_format = _LocalFormatter().format  # `str.format`, with numbers written as the reader's language does


def gettext(sentence: str, /, **args: Any) -> str:
    """A sentence in the reader's language, for what is shown at once. What is stored is a `Message`."""
    return local_format(translations.gettext(sentence), **args)


def ngettext(singular: str, plural: str, count: int, /, **args: Any) -> str:
    return local_format(translations.ngettext(singular, plural, count), **args | {"count": count})


class Message(str):
    """A whole sentence that remembers its code and arguments. Branch on those and store those, never the wording.

    It is worded when it is made, so a stored one is worded anew, in the reader's language, each time it is loaded.
    """

    code: str
    args: dict[str, Any]

    def __new__(cls, code: str, /, **args: Any) -> Self:
        topic, _, name = code.partition(".")
        sentence = import_module(f"{__name__}.{topic}").SENTENCES[name]
        if isinstance(sentence, tuple):
            message = super().__new__(cls, ngettext(sentence[0], sentence[1], args["count"], **args))
        else:
            message = super().__new__(cls, gettext(sentence, **args))
        message.code, message.args = code, args
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.code,), self.args


def percent(share: float) -> str:
    """The one way in which a share is written. Only all is 100%, and only nothing is 0%."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def code_of(sentence: str) -> str:
    """Empty for a plain string, such as a sentence that version 0.1 stored."""
    return sentence.code if isinstance(sentence, Message) else ""


def to_json(value: Any) -> Any:
    """Plain data, in which each message, however deep it lies, is its code and arguments."""
    if isinstance(value, Message):
        return {"$code": value.code, **to_json(value.args)}
    if isinstance(value, dict):
        return {key: to_json(item) for key, item in value.items()}
    return [to_json(item) for item in value] if isinstance(value, list | tuple) else value


def from_json(data: dict[str, Any]) -> Any:
    """The `object_hook` that undoes `to_json`."""
    return Message(data.pop("$code"), **data) if "$code" in data else data


def marked_in(path: Path) -> list[str]:
    """The sentences that a Typst template or a script marks with its function `t`."""
    return re.findall(r'\bt\(\s*"([^"]+)"', path.read_text("utf-8"))


def translated_from(paths: Iterable[Path]) -> dict[str, str]:
    """What `t` looks those sentences up in."""
    return {sentence: translations.gettext(sentence) for path in paths for sentence in marked_in(path)}


def gettext_noop(sentence: str) -> str:
    """Marks a sentence for translation."""
    return sentence


def ngettext_noop(singular: str, plural: str) -> tuple[str, str]:
    """Marks a sentence whose form depends on its argument `count`."""
    return singular, plural
