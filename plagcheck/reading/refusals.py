"""Every reason for not reading a file, with its status."""

from plagcheck.messages import Message
from plagcheck.reading.document import ReadError, Status
from plagcheck.reading.limits import MB, Limits

CROWDED = "limits.submission_words"


def password() -> ReadError:
    return ReadError(Status.PASSWORD, Message("reading.password"))


def no_text(code: str = "reading.no_text") -> ReadError:
    return ReadError(Status.NO_TEXT, Message(code))


def damaged(code: str = "reading.damaged", **args: int) -> ReadError:
    return ReadError(Status.DAMAGED, Message(code, **args))


def crashed() -> ReadError:
    return damaged("reading.crashed")


def link() -> ReadError:
    return ReadError(Status.LINK, Message("reading.link"))


def unknown_format(code: str = "reading.unknown_format") -> ReadError:
    return ReadError(Status.UNKNOWN_FORMAT, Message(code))


def data() -> ReadError:
    return ReadError(Status.DATA, Message("reading.data"))


def unreadable(code: str, **args: object) -> ReadError:
    return ReadError(Status.UNREADABLE, Message(code, **args))


def scan(code: str) -> ReadError:
    return ReadError(Status.SCAN, Message(code))


def past_limit(code: str, **limits: int) -> ReadError:
    return ReadError(Status.TOO_LARGE, Message(code, **limits))


def too_large(limits: Limits) -> ReadError:
    return past_limit("reading.too_large", limit=limits.file_mb)


def too_many_words(limits: Limits) -> ReadError:
    return past_limit("reading.too_many_words", limit=limits.words)


def crowded(limits: Limits) -> ReadError:
    return past_limit(CROWDED, limit=limits.words)


def heavy(limits: Limits) -> ReadError:
    return past_limit("limits.submission_size", limit=limits.submission_bytes // MB)


def out_of_memory(limits: Limits) -> ReadError:
    return past_limit("reading.out_of_memory", limit=limits.read_memory_mb)


def too_slow(limits: Limits) -> ReadError:
    return ReadError(Status.TOO_SLOW, Message("reading.too_slow", limit=limits.read_seconds))
