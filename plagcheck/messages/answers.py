"""Why two tests, worksheets or lab reports are worth a look."""

from plagcheck.messages import gettext_noop as _
from plagcheck.messages import ngettext_noop as plural

SENTENCES = {
    "wrong": plural(
        "They gave the same wrong answer to {count} question.", "They gave the same wrong answer to {count} questions."
    ),
    "wrong_alone": plural(
        "They gave the same wrong answer to {count} question, and nobody else did.",
        "They gave the same wrong answer to {count} questions; for {alone} of them nobody else did.",
    ),
    "unusual": plural(
        "They gave the same unusual answer to {count} question.",
        "They gave the same unusual answer to {count} questions.",
    ),
    "unusual_alone": plural(
        "They gave the same unusual answer to {count} question, and nobody else did.",
        "They gave the same unusual answer to {count} questions; for {alone} of them nobody else did.",
    ),
    "few": plural(
        "For {rare} of them, only {count} other student did.", "For {rare} of them, only {count} other students did."
    ),
    "agree": plural(
        "They agree on {same} of {count} question with a choice or a short answer.",
        "They agree on {same} of {count} questions with a choice or a short answer.",
    ),
    "written": plural(
        "Their written answers to {count} question share wording that few or none of the others used.",
        "Their written answers to {count} questions share wording that few or none of the others used.",
    ),
    "data_alone": plural(
        "They report the same {count} number, and nobody else does.",
        "They report the same {count} numbers in the same order, and nobody else does.",
    ),
    "data": plural(
        "They report the same {numbers} numbers in the same order, as does {count} other student.",
        "They report the same {numbers} numbers in the same order, as do {count} other students.",
    ),
    "pictures_alone": plural(
        "They have the same picture, and nobody else does.", "They have {count} pictures that nobody else has."
    ),
    "pictures": plural(
        "They have the same picture, which few others have.", "They have {count} pictures that few others have."
    ),
    "others": plural("{count:,} other gave it", "{count:,} others gave it"),
    "nobody_else": _("nobody else gave it"),
    "blank": _("no answer"),
    "unknown_partners": _("These partners were not found in the class, or are the names of two students: {names}."),
    "no_partners": _(
        "No team was found. Give a row for each team, or a row for each student with the name of their team."
    ),
    "right": _("right"),
    "not_right": _("wrong"),
}
