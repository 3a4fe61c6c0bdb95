"""Bytes to a document, in this process and so with no limit on time or memory."""

import hashlib
import textwrap
from importlib import import_module

from plagcheck.messages import Message
from plagcheck.reading import refusals
from plagcheck.reading.dates import moment
from plagcheck.reading.document import Document, FileFacts, ReadError
from plagcheck.reading.draft import Draft, clean
from plagcheck.reading.limits import Limits
from plagcheck.reading.links import is_only_links
from plagcheck.reading.size import is_too_long
from plagcheck.reading.sniff import sniff
from plagcheck.sections import BETWEEN

QUOTED_CHARACTERS = 200
LONGEST_NAME = 200


def read_bytes(data: bytes, limits: Limits, name: str = "") -> Document:
    draft = Draft(limits, name)
    try:
        fill(draft, data)
        return _finish(draft, data)
    except ReadError:
        raise
    except MemoryError:
        raise refusals.out_of_memory(limits) from None
    except ImportError as error:
        raise refusals.unreadable("reading.missing_library", library=error.name) from error
    except Exception as error:  # parsers raise all kinds on a broken file
        raise refusals.damaged() from error


def fill(draft: Draft, data: bytes) -> None:
    """Each format's module has `extract(data, draft)`, and is imported only when a file needs it."""
    draft.format = sniff(data)
    module = "plain" if draft.format == "text" else draft.format
    import_module(f"plagcheck.reading.{module}").extract(data, draft)


def _finish(draft: Draft, data: bytes) -> Document:
    text = BETWEEN.join(draft.paragraphs)
    hidden = " ".join(clean(" ".join(piece for piece in draft.hidden if any(map(str.isalnum, piece)))).split())
    if not any(map(str.isalnum, text)):
        raise refusals.no_text("reading.only_hidden_text") if hidden else refusals.no_text()
    if is_only_links(text):
        raise refusals.link()
    if is_too_long(text, draft.limits) or is_too_long(hidden, draft.limits):
        raise refusals.too_many_words(draft.limits)
    notices = list(draft.notices)
    if draft.ocr:
        notices.append(Message("reading.ocr"))
    if hidden:
        notices.append(_hidden_notice(hidden))
    facts = FileFacts(
        sha256=hashlib.sha256(data).hexdigest(),
        size=len(data),
        author=clean(draft.author[:LONGEST_NAME]),
        last_editor=clean(draft.last_editor[:LONGEST_NAME]),
        editing_sessions=tuple(sorted(draft.editing_sessions)),
        images=tuple(sorted(draft.images)),
        created=moment(draft.created),
        modified=moment(draft.modified),
    )
    marks = draft.finished_marks()
    return Document(text, draft.format, tuple(notices), hidden, draft.ocr, facts, tuple(draft.sections), marks)


def _hidden_notice(hidden: str) -> Message:
    count = hidden.count(" ") + 1
    beginning = textwrap.wrap(hidden[: 2 * QUOTED_CHARACTERS], QUOTED_CHARACTERS)[0]
    quote = beginning if beginning == hidden else f"{beginning} …"
    return Message("reading.hidden_text", count=count, quote=quote)
