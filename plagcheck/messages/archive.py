"""What is said of an archive, and of files of many documents."""

from plagcheck.messages import gettext_noop as _
from plagcheck.messages import ngettext_noop

SENTENCES = {
    "not_json": _("This line is not JSON. A .jsonl file has one whole JSON object on each line."),
    "no_text": _('This line has no text. Each line needs a "text", and may have an "id".'),
    "wrong_encoding": _("This line is in another encoding than the start of the file. Save the file as UTF-8."),
    "none_here": _("{folder} is not an archive. Make one with: plagcheck archive add FOLDER PATH..."),
    "not_empty": _("{folder} holds other files, so it was not made an archive. Name a new or empty folder first."),
    "newer": _("A later version of PlagCheck made the archive {folder}. Upgrade to that version to open it."),
    "unfinished": _("The index of {folder} must be built again. Run: plagcheck archive rebuild {folder}"),
    "gave_up": _("{name} stopped the worker again and again, and was given up."),
    "hidden_matches": ngettext_noop(
        "Not counted among the pairs: {count:,} submission is similar to work in another course, and worth a look.",
        "Not counted among the pairs: {count:,} submissions are similar to work in other courses, and worth a look.",
    ),
    "incomplete": _("The archive's index was still being built, so this check may have missed matches in it."),
    "failed": _("The archive {folder} could not be used: {cause}."),
}
