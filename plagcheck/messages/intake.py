"""Why a file of an upload was refused or left out, and what the teacher can do about it."""

from plagcheck.messages import gettext_noop as _

SENTENCES = {
    # Unpacking
    "damaged_zip": _("This ZIP is damaged, or was not downloaded to its end. Download it again."),
    "empty_zip": _("This ZIP is empty, so there is no text. Ask for the work again."),
    "unusual_compression": _("This file was zipped in an unknown format. Unzip it, and add the file itself."),
    "upload_too_large": _("The upload is too large: the limit is {limit:,} MB. Add this file in another upload."),
    "unpacks_too_large": _(
        "The upload is too large once unpacked: the limit is {limit:,} MB. Add this file on its own."
    ),
    "too_many_files": _("The upload is too large: the limit is {limit:,} files. Split it into smaller uploads."),
    "too_deep": _("This ZIP is nested too deeply: the limit is {limit} ZIPs within each other. Add it on its own."),
    "cannot_open": _("This file could not be opened: {cause}."),
    # Who handed in what
    "working_file": _("This is a working copy that was not handed in."),
    "damaged_metadata": _(
        "This list of who handed in what is damaged, so submissions are named by number. Download it again."
    ),
    "other_format": _(
        "The same text is here under the same name in another format, and counts once. "
        "If they are two students' work, rename one and add it again."
    ),
    "handout": _(
        "This lies in the download but is no student's. If you handed it out, give it as a template, "
        "so that its wording is set aside."
    ),
    "other_assignment": _("This belongs to another assignment, {name}."),
    "nothing_handed_in": _("There is no text: the download has no file and no answer."),
    # Answer tables
    "other_sheets": _("Sheets with other questions than the first were not compared. Save each as a file of its own."),
    "no_answers": _("This table has no column of written answers. If it should have, choose its columns."),
    "damaged_workbook": _("The file is damaged or incomplete. Export it again."),
    "stray_quote": _(
        "This table is damaged: a quotation mark is out of place in the row on line {line}. Export it again."
    ),
    "long_row": _(
        "This table is damaged: row {row} under the header has more cells than the header. "
        "Export it again, or save it as XLSX."
    ),
    "too_many_rows": _("This table is too large: the limit is {rows:,} rows of {columns:,} columns."),
    "too_many_cells": _(
        "This table is too large: the limits are {rows:,} rows, {columns:,} columns and {cells:,} cells. Split it."
    ),
    # Choices that do not fit the upload
    "several_assignments": _("This download holds several assignments. Choose one of: {names}."),
    "no_such_assignment": _("This download has no assignment called {name}. It has: {names}."),
    "no_such_column": _("This table has only {columns} columns."),
}
