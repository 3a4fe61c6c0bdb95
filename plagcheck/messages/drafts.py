"""A student's earlier versions, and when things happened."""

from plagcheck.messages import gettext_noop as _
from plagcheck.messages import ngettext_noop as plural

SENTENCES = {
    "draft": _("{name} (draft)"),
    "earlier_work": _("{name} (earlier work)"),
    "unlike_draft": _("This shares almost nothing with the student's own draft: {share} of the wording."),
    "unlike_attempt": _("This shares almost nothing with the student's earlier attempt: {share} of the wording."),
    # Chronology
    "version_current": _("The work compared"),
    "version_attempt": _("Earlier attempt {number}"),
    "version_draft": _("Draft or earlier work {number}"),
    "handed_in": _("Handed in"),
    "dated": _("Date in the download"),
    "uploaded": _("Uploaded here"),
    "created": _("File created"),
    "modified": _("File last changed"),
    "first_had": plural(
        "Of this work's versions, it is the first with passage {numbers}.",
        "Of this work's versions, it is the first with passages {numbers}.",
    ),
    "had_none": _("It has none of the passages."),
    "caution": _(
        "These are as recorded, and do not show who copied. Anybody can change a file's own dates, and some systems "
        "date every file in a download by when it was downloaded."
    ),
}
