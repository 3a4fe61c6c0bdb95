"""Why a file was not read (the cause, then what to do), what was left out of it, and what two files share."""

from plagcheck.messages import gettext_noop as _
from plagcheck.messages import ngettext_noop

SENTENCES = {
    # Refusals
    "password": _("The file needs a password to open. Ask for a copy saved without one."),
    "no_text": _("The file has no text. Ask whether the right file was handed in."),
    "only_hidden_text": _("The file shows no text: all of it is white, tiny or marked hidden. Open it and select all."),
    "damaged": _("The file is damaged or incomplete. Ask for it to be saved and handed in again."),
    "damaged_doc": _("The file is damaged or incomplete. Open it in Word and save it as a .docx file."),
    "damaged_pages": _(
        "The file is damaged or incomplete. In Pages, choose File > Export To > Word, and hand in that file."
    ),
    "crashed": _("The file is damaged, or too complex to read. Ask for it to be saved again, in another format."),
    "link": _("This is a link, not checked: links are not followed. Download what it points to, and add that."),
    "data": _("The file holds data, such as figures or a log, and no writing. Open it if the data matters."),
    "unknown_format": _("The file is in a format that PlagCheck does not read. Ask for it as a Word file or a PDF."),
    "spreadsheet": _("The file is a spreadsheet that PlagCheck does not read. Ask for it as a Word file or a PDF."),
    "keynote": _(
        "The file is a Keynote presentation that PlagCheck does not read. Ask for it as a PowerPoint file or a PDF."
    ),
    "xps": _("The file is an XPS document that PlagCheck does not read. Ask for it as a Word file or a PDF."),
    "archive": _("The file is an archive that PlagCheck does not read. Unpack it and add the files inside."),
    # HEIC is read; stored results may still have this code.
    "heic": _("The file is a HEIC photo that PlagCheck does not read. Ask for it as a JPEG or a PDF."),
    "old_powerpoint": _(
        "The file is an old kind of PowerPoint file that PlagCheck does not read. Ask for it as a .pptx file or a PDF."
    ),
    "missing_library": _(
        "The file could not be opened (PlagCheck could not load the library {library}). "
        "Put that right and add it again."
    ),
    "not_a_file": _("The file could not be opened (it is a folder or a device). Put that right and add it again."),
    "disk_error": _("The file could not be opened (a disk error). Put that right and add it again."),
    "cannot_open": _("The file could not be opened ({cause}). Put that right and add it again."),
    "needs_ocr": _(
        "The file is a scan or a picture, or its text cannot be copied. "
        "To turn OCR on, install tesseract (the package tesseract-ocr) and add the file again."
    ),
    "illegible": _(
        "The file is a scan or a picture in which OCR found no text that it could read. It may be handwritten, "
        "blurred, or in a language that is not installed for tesseract. Ask for a typed copy."
    ),
    "ocr_failed": _(
        "The file is a scan or a picture, and OCR failed. Check that tesseract runs and has every language in "
        "PLAGCHECK_OCR_LANGUAGES, then add the file again."
    ),
    "too_large": _(
        "The file is too large: it is over {limit:,} MB, as it is or once unpacked. "
        "Ask for a smaller one, or have PLAGCHECK_MAX_FILE_MB raised."
    ),
    "too_many_words": _(
        "The file is too large: it has over {limit:,} words. Ask for a smaller one, or have PLAGCHECK_MAX_WORDS raised."
    ),
    "too_many_scans": _(
        "The file is too large: it has over {limit:,} scanned pages. "
        "Ask for a smaller one, or have PLAGCHECK_MAX_OCR_PAGES raised."
    ),
    "out_of_memory": _(
        "The file is too large: reading it takes over {limit:,} MB of memory. "
        "Ask for a smaller one, or have PLAGCHECK_MAX_READ_MEMORY_MB raised."
    ),
    "too_slow": _(
        "The file is too slow to read: it took over {limit:,} s. "
        "Ask for it in another format, or have PLAGCHECK_MAX_READ_SECONDS raised."
    ),
    # Notices
    "links": ngettext_noop(
        "{count:,} template or source is only a web address. Links are not followed: add the text itself.",
        "{count:,} templates or sources are only web addresses. Links are not followed: add the texts themselves.",
    ),
    "ocr": _("The text was read from a scan or picture by OCR, so some words may be wrong."),
    "missing_font": _(
        "Some characters were not compared: their font is missing, or does not say which letters they are."
    ),
    "scans_illegible": _("Scanned pages or pictures were not compared ({unread} of {pages}). OCR could not read them."),
    "scans_need_ocr": _(
        "Scanned pages or pictures were not compared ({unread} of {pages}). "
        "To turn OCR on, install tesseract (the package tesseract-ocr) and add the file again."
    ),
    "pictures_need_ocr": ngettext_noop(
        "{count:,} picture that seems to show text was not read. "
        "To turn OCR on, install tesseract (the package tesseract-ocr) and add the file again.",
        "{count:,} pictures that seem to show text were not read. "
        "To turn OCR on, install tesseract (the package tesseract-ocr) and add the file again.",
    ),
    "pictures_not_compared": ngettext_noop(
        "{count:,} picture that seems to show text was not compared. It may be a screenshot, a table or handwriting.",
        "{count:,} pictures that seem to show text were not compared. They may be screenshots, tables or handwriting.",
    ),
    "hidden_text": ngettext_noop(
        "Hidden text (white, tiny or marked hidden; {count:,} word) was left out of the comparison: “{quote}”",
        "Hidden text (white, tiny or marked hidden; {count:,} words) was left out of the comparison: “{quote}”",
    ),
    # What two submissions' files have in common
    "identical_files": ngettext_noop(
        "Both handed in the same file, byte for byte.", "Both handed in the same {count} files, byte for byte."
    ),
    "editing_sessions": ngettext_noop(
        "The files share {count} Word editing-session id, as happens when both grew from one document.",
        "The files share {count} Word editing-session ids, as happens when both grew from one document.",
    ),
    "identical_images": ngettext_noop(
        "The files hold {count} identical image.", "The files hold {count} identical images."
    ),
    "same_author": _("The files name the same person as author."),
    "same_author_named": _("The files name the same person ({person}) as author."),
    "same_editor": _("The files name the same person as last editor."),
    "same_editor_named": _("The files name the same person ({person}) as last editor."),
    "same_author_and_editor": _("The files name the same person as author and last editor."),
    "same_author_and_editor_named": _("The files name the same person ({person}) as author and last editor."),
    "author_is_editor": _("The files name the same person as the author of one and the last editor of the other."),
    "author_is_editor_named": _(
        "The files name the same person ({person}) as the author of one and the last editor of the other."
    ),
}
