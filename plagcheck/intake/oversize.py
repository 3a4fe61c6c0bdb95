"""Refusing what is plainly too much for one submission, before any of it is stored or read.

The words of a plain text are estimated from samples of it. Whatever passes is counted exactly once it has been read.
"""

from dataclasses import replace
from pathlib import Path

from plagcheck.intake.results import File, Submission
from plagcheck.reading import Limits, ReadError, refusals
from plagcheck.reading.data import WINDOW, is_data
from plagcheck.reading.decoding import decode
from plagcheck.reading.size import KEPT_SHARE, count_words, largest
from plagcheck.reading.sniff import sniff

SMALL_BYTES = 200_000  # a smaller file costs little to store, and is left to its reader
PAST_DOUBT = 1.5  # times the limit, by the estimate


def within_limits(submission: Submission, limits: Limits) -> Submission:
    files = {number: file for number, file in enumerate(submission.files) if file.original}
    if sum(file.size for file in files.values()) <= limits.words:
        return submission
    refused = _past_word_limit(files, limits)
    sizes = {number: file.size for number, file in files.items() if number not in refused}
    refused |= dict.fromkeys(largest(sizes, limits.submission_bytes), refusals.heavy(limits))
    return replace(
        submission,
        files=tuple(
            File(file.name, file.origin, size=file.size).refused(refused[number]) if number in refused else file
            for number, file in enumerate(submission.files)
        ),
    )


def _past_word_limit(files: dict[int, File], limits: Limits) -> dict[int, ReadError]:
    words, data = {}, []
    for number, file in files.items():
        if (
            file.path
            and file.size > SMALL_BYTES
            and not file.outcome
            and (sample := _plain_sample(file.path, file.size))
        ):
            words[number] = count_words(sample) * file.size // (3 * WINDOW)
            if is_data(sample):
                data.append(number)
    if sum(words.values()) <= PAST_DOUBT * limits.words:
        return {}
    refused = dict.fromkeys(data, refusals.data())
    writing = {number: count for number, count in words.items() if number not in refused}
    if sum(writing.values()) > PAST_DOUBT * limits.words:
        refusal = refusals.crowded(limits) if len(writing) > 1 else refusals.too_many_words(limits)
        refused |= dict.fromkeys(largest(writing, KEPT_SHARE * limits.words), refusal)
    return refused


def _plain_sample(path: Path, size: int) -> str:
    """From the start, middle and end. Empty for other formats, even pages and notebooks, whose size is not text."""
    with path.open("rb") as file:
        pieces = []
        for start in (0, size // 2, size - WINDOW):
            file.seek(start - start % 4)  # on a character's edge in UTF-16 and UTF-32
            pieces.append(file.read(WINDOW))
    try:
        text = decode(b"".join(pieces)) if not pieces[0].startswith(b"PK") and sniff(pieces[0]) == "text" else ""
    except ReadError:
        return ""
    return "" if text.lstrip().startswith(("<", "{")) or "multipart/related" in text else text
