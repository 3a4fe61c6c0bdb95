"""Every reason for not reading a file: the cause, then what to do."""

from plagcheck.reading.document import ReadError, Status
from plagcheck.reading.limits import Limits

ASK_FOR_ANOTHER = "Ask for it as a Word file or a PDF."
HOW_TO_TURN_OCR_ON = "To turn OCR on, install tesseract (the package tesseract-ocr) and add the file again."


def password() -> ReadError:
    return ReadError(Status.PASSWORD, "The file needs a password to open. Ask for a copy saved without one.")


def no_text() -> ReadError:
    return ReadError(Status.NO_TEXT, "The file has no text. Ask whether the right file was handed in.")


def only_hidden_text() -> ReadError:
    return ReadError(
        Status.NO_TEXT, "The file shows no text: all of it is white, tiny or marked hidden. Open it and select all."
    )


def damaged(advice: str = "Ask for it to be saved and handed in again.") -> ReadError:
    return ReadError(Status.DAMAGED, f"The file is damaged or incomplete. {advice}")


def crashed() -> ReadError:
    return ReadError(
        Status.DAMAGED, "The file is damaged, or too complex to read. Ask for it to be saved again, in another format."
    )


def link() -> ReadError:
    return ReadError(Status.LINK, "This is a link, not checked. Download the work that it points to, and add that.")


def unknown_format(what: str = "in a format", advice: str = ASK_FOR_ANOTHER) -> ReadError:
    return ReadError(Status.UNKNOWN_FORMAT, f"The file is {what} that PlagCheck does not read. {advice}")


def unreadable(cause: str) -> ReadError:
    return ReadError(Status.UNREADABLE, f"The file could not be opened ({cause}). Put that right and add it again.")


def needs_ocr() -> ReadError:
    return ReadError(
        Status.SCAN, f"The file is a scan or a picture, or its text cannot be copied. {HOW_TO_TURN_OCR_ON}"
    )


def illegible() -> ReadError:
    return ReadError(
        Status.SCAN,
        "The file is a scan or a picture in which OCR found no text that it could read. It may be handwritten, "
        "blurred, or in a language that is not installed for tesseract. Ask for a typed copy.",
    )


def ocr_failed() -> ReadError:
    return ReadError(
        Status.SCAN,
        "The file is a scan or a picture, and OCR failed. Check that tesseract runs and has every language in "
        "PLAGCHECK_OCR_LANGUAGES, then add the file again.",
    )


def too_large(limits: Limits) -> ReadError:
    return _past(f"it is over {limits.file_mb:,} MB, as it is or once unpacked", "FILE_MB")


def too_many_words(limits: Limits) -> ReadError:
    return _past(f"it has over {limits.words:,} words", "WORDS")


def too_many_scans(limits: Limits) -> ReadError:
    return _past(f"it has over {limits.ocr_pages:,} scanned pages", "OCR_PAGES")


def out_of_memory(limits: Limits) -> ReadError:
    return _past(f"reading it takes over {limits.read_memory_mb:,} MB of memory", "READ_MEMORY_MB")


def too_slow(limits: Limits) -> ReadError:
    return ReadError(
        Status.TOO_SLOW,
        f"The file is too slow to read: it took over {limits.read_seconds:,} s. "
        "Ask for it in another format, or have PLAGCHECK_MAX_READ_SECONDS raised.",
    )


def _past(cause: str, setting: str) -> ReadError:
    return ReadError(
        Status.TOO_LARGE,
        f"The file is too large: {cause}. Ask for a smaller one, or have PLAGCHECK_MAX_{setting} raised.",
    )
