"""Why intake left a file unread, and what the teacher can do about it."""

from plagcheck.reading import Limits

DAMAGED_ZIP = "This ZIP is damaged, or was not downloaded to its end. Download it again."
EMPTY_ZIP = "This ZIP is empty, so there is no text. Ask for the work again."
UNUSUAL_COMPRESSION = "This file was zipped in an unknown format. Unzip it, and add the file itself."
WORKING_FILE = "This is a working copy that was not handed in."
DAMAGED_METADATA = "This list of who handed in what is damaged, so submissions are named by number. Download it again."
OTHER_SHEETS = "Sheets with other questions than the first were not compared. Save each as a file of its own."
NO_ANSWERS = "This table has no column of written answers. If it should have, choose its columns."
OTHER_FORMAT = (
    "The same text is here under the same name in another format, and counts once. "
    "If they are two students' work, rename one and add it again."
)


def upload_too_large(limits: Limits) -> str:
    return f"The upload is too large: the limit is {limits.upload_mb:,} MB. Add this file in another upload."


def unpacks_too_large(limits: Limits) -> str:
    return f"The upload is too large once unpacked: the limit is {limits.unpacked_mb:,} MB. Add this file on its own."


def too_many_files(limits: Limits) -> str:
    return f"The upload is too large: the limit is {limits.files:,} files. Split it into smaller uploads."


def too_deep(limits: Limits) -> str:
    return f"This ZIP is nested too deeply: the limit is {limits.zip_depth} ZIPs within each other. Add it on its own."


def cannot_open(error: OSError) -> str:
    return f"This file could not be opened: {error.strerror}."


def other_assignment(name: str) -> str:
    return f"This belongs to another assignment, {name}."
