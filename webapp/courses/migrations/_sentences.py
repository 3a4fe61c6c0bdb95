"""The sentences about files that version 0.1.0 stored, as it worded them, and the code that each has become."""

import re
from functools import lru_cache
from typing import Any

TEXT_ARGUMENTS = {"cause", "library", "name", "quote"}  # the others are numbers

# By the status of a file that was refused with them. The first that fits counts.
SENTENCES = {
    "password": [
        ("reading.password", "The file needs a password to open. Ask for a copy saved without one."),
    ],
    "no text": [
        ("reading.no_text", "The file has no text. Ask whether the right file was handed in."),
        (
            "reading.only_hidden_text",
            "The file shows no text: all of it is white, tiny or marked hidden. Open it and select all.",
        ),
        ("intake.empty_zip", "This ZIP is empty, so there is no text. Ask for the work again."),
        ("intake.nothing_handed_in", "There is no text: the download has no file and no answer."),
    ],
    "scan": [
        (
            "reading.needs_ocr",
            "The file is a scan or a picture, or its text cannot be copied. To turn OCR on, install tesseract (the "
            "package tesseract-ocr) and add the file again.",
        ),
        (
            "reading.illegible",
            "The file is a scan or a picture in which OCR found no text that it could read. It may be handwritten, "
            "blurred, or in a language that is not installed for tesseract. Ask for a typed copy.",
        ),
        (
            "reading.ocr_failed",
            "The file is a scan or a picture, and OCR failed. Check that tesseract runs and has every language in "
            "PLAGCHECK_OCR_LANGUAGES, then add the file again.",
        ),
    ],
    "damaged": [
        ("reading.damaged", "The file is damaged or incomplete. Ask for it to be saved and handed in again."),
        ("reading.damaged_doc", "The file is damaged or incomplete. Open it in Word and save it as a .docx file."),
        (
            "reading.damaged_pages",
            "The file is damaged or incomplete. In Pages, choose File > Export To > Word, and hand in that file.",
        ),
        (
            "reading.crashed",
            "The file is damaged, or too complex to read. Ask for it to be saved again, in another format.",
        ),
        ("intake.damaged_zip", "This ZIP is damaged, or was not downloaded to its end. Download it again."),
        ("intake.damaged_workbook", "The file is damaged or incomplete. Export it again."),
        (
            "intake.stray_quote",
            "This table is damaged: a quotation mark is out of place in the row on line {line}. Export it again.",
        ),
        (
            "intake.long_row",
            "This table is damaged: row {row} under the header has more cells than the header. Export it again, or "
            "save it as XLSX.",
        ),
    ],
    "too large": [
        (
            "reading.too_large",
            "The file is too large: it is over {limit} MB, as it is or once unpacked. Ask for a smaller one, or have "
            "PLAGCHECK_MAX_FILE_MB raised.",
        ),
        (
            "reading.too_many_words",
            "The file is too large: it has over {limit} words. Ask for a smaller one, or have PLAGCHECK_MAX_WORDS "
            "raised.",
        ),
        (
            "reading.too_many_scans",
            "The file is too large: it has over {limit} scanned pages. Ask for a smaller one, or have "
            "PLAGCHECK_MAX_OCR_PAGES raised.",
        ),
        (
            "reading.out_of_memory",
            "The file is too large: reading it takes over {limit} MB of memory. Ask for a smaller one, or have "
            "PLAGCHECK_MAX_READ_MEMORY_MB raised.",
        ),
        (
            "intake.upload_too_large",
            "The upload is too large: the limit is {limit} MB. Add this file in another upload.",
        ),
        (
            "intake.unpacks_too_large",
            "The upload is too large once unpacked: the limit is {limit} MB. Add this file on its own.",
        ),
        (
            "intake.too_many_files",
            "The upload is too large: the limit is {limit} files. Split it into smaller uploads.",
        ),
        ("intake.too_many_rows", "This table is too large: the limit is {rows} rows of {columns} columns."),
        (
            "intake.too_many_cells",
            "This table is too large: the limits are {rows} rows, {columns} columns and {cells} cells. Split it.",
        ),
    ],
    "too slow": [
        (
            "reading.too_slow",
            "The file is too slow to read: it took over {limit} s. Ask for it in another format, or have "
            "PLAGCHECK_MAX_READ_SECONDS raised.",
        ),
    ],
    "link": [
        ("reading.link", "This is a link, not checked. Download the work that it points to, and add that."),
    ],
    "unknown format": [
        (
            "reading.unknown_format",
            "The file is in a format that PlagCheck does not read. Ask for it as a Word file or a PDF.",
        ),
        (
            "reading.spreadsheet",
            "The file is a spreadsheet that PlagCheck does not read. Ask for it as a Word file or a PDF.",
        ),
        (
            "reading.keynote",
            "The file is a Keynote presentation that PlagCheck does not read. Ask for it as a PowerPoint file or a "
            "PDF.",
        ),
        (
            "reading.xps",
            "The file is an XPS document that PlagCheck does not read. Ask for it as a Word file or a PDF.",
        ),
        ("reading.archive", "The file is an archive that PlagCheck does not read. Unpack it and add the files inside."),
        ("reading.heic", "The file is a HEIC photo that PlagCheck does not read. Ask for it as a JPEG or a PDF."),
        (
            "reading.old_powerpoint",
            "The file is an old kind of PowerPoint file that PlagCheck does not read. Ask for it as a .pptx file or a"
            " PDF.",
        ),
        ("intake.unusual_compression", "This file was zipped in an unknown format. Unzip it, and add the file itself."),
    ],
    "unreadable": [
        (
            "reading.missing_library",
            "The file could not be opened (PlagCheck could not load the library {library}). Put that right and add it"
            " again.",
        ),
        (
            "reading.not_a_file",
            "The file could not be opened (it is a folder or a device). Put that right and add it again.",
        ),
        ("reading.disk_error", "The file could not be opened (a disk error). Put that right and add it again."),
        ("reading.cannot_open", "The file could not be opened ({cause}). Put that right and add it again."),
        (
            "intake.too_deep",
            "This ZIP is nested too deeply: the limit is {limit} ZIPs within each other. Add it on its own.",
        ),
        ("intake.cannot_open", "This file could not be opened: {cause}."),
        (
            "site.file_missing",
            "The stored file could not be found. Ask your administrator to look at the file store, then check again.",
        ),
    ],
    "": [
        ("reading.ocr", "The text was read from a scan or picture by OCR, so some words may be wrong."),
        (
            "reading.missing_font",
            "Some characters were not compared: their font is missing, or does not say which letters they are.",
        ),
        (
            "reading.scans_illegible",
            "Scanned pages or pictures were not compared ({unread} of {pages}). OCR could not read them.",
        ),
        (
            "reading.scans_need_ocr",
            "Scanned pages or pictures were not compared ({unread} of {pages}). To turn OCR on, install tesseract "
            "(the package tesseract-ocr) and add the file again.",
        ),
        (
            "reading.hidden_text",
            "Hidden text (white, tiny or marked hidden; {count} word) was left out of the comparison: “{quote}”",
        ),
        (
            "reading.hidden_text",
            "Hidden text (white, tiny or marked hidden; {count} words) was left out of the comparison: “{quote}”",
        ),
        ("intake.working_file", "This is a working copy that was not handed in."),
        (
            "intake.damaged_metadata",
            "This list of who handed in what is damaged, so submissions are named by number. Download it again.",
        ),
        (
            "intake.other_format",
            "The same text is here under the same name in another format, and counts once. If they are two students' "
            "work, rename one and add it again.",
        ),
        ("intake.other_assignment", "This belongs to another assignment, {name}."),
        (
            "intake.other_sheets",
            "Sheets with other questions than the first were not compared. Save each as a file of its own.",
        ),
        ("intake.no_answers", "This table has no column of written answers. If it should have, choose its columns."),
    ],
}


def _pattern(sentence: str) -> re.Pattern[str]:
    def group(field: re.Match[str]) -> str:
        return f"(?P<{field[1]}>{'.*' if field[1] in TEXT_ARGUMENTS else '[0-9][0-9,]*'})"

    return re.compile(re.sub(r"\\\{(\w+)\\\}", group, re.escape(sentence)), re.DOTALL)


_PATTERNS = [(status, code, _pattern(sentence)) for status, known in SENTENCES.items() for code, sentence in known]


@lru_cache(1000)
def _recognise(sentence: str) -> tuple[str, Any]:
    for status, code, pattern in _PATTERNS:
        if match := pattern.fullmatch(sentence):
            found = match.groupdict().items()
            args = {name: value if name in TEXT_ARGUMENTS else int(value.replace(",", "")) for name, value in found}
            return status, {"$code": code, **args}
    return "", sentence


def coded(sentence: str) -> Any:
    """As a `MessageField` stores it. A sentence that is not known stays as it is."""
    return _recognise(sentence)[1]


def status_of(refusal: str) -> str:
    return _recognise(refusal)[0] or "unreadable"
