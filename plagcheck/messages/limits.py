"""What is said when a submission as a whole, or a PDF, is past a limit."""

from plagcheck.messages import gettext_noop as _

SENTENCES = {
    "submission_words": _(
        "The submission is too large: its files have over {limit:,} words in all, so the larger ones are left out. "
        "Ask for the written work alone, or have PLAGCHECK_MAX_WORDS raised."
    ),
    "submission_size": _(
        "The submission is too large: its files take over {limit:,} MB in all, so the larger ones are left out. "
        "Ask for the written work alone, or have PLAGCHECK_MAX_SUBMISSION_MB raised."
    ),
    "pdf_too_slow": _(
        "The PDF is too large: making it took over {limit:,} s. "
        "Use the JSON export, or have PLAGCHECK_MAX_PDF_SECONDS raised."
    ),
    "pdf_out_of_memory": _(
        "The PDF is too large: making it takes over {limit:,} MB of memory. "
        "Use the JSON export, or have PLAGCHECK_MAX_PDF_MEMORY_MB raised."
    ),
    "pdf_shortened": _(
        "{a} and {b} share so much that only the first passages are printed and marked. The JSON export has them all."
    ),
    "pdf_failed": _("The PDF could not be made. Try again, and tell an admin of this site if it keeps happening."),
    "pdf_busy": _("Many PDFs are being made just now. Try again in a minute."),
}
