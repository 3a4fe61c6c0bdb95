"""Why two programs are worth a look, and why a project's file is left out."""

from plagcheck.messages import gettext_noop as _
from plagcheck.messages import ngettext_noop as plural

SENTENCES = {
    # `count` is the number of blocks.
    "shared": plural(
        "{share} of one student's own code is also in the other's, whatever its names and layout: "
        "{tokens:,} matching tokens in one block.",
        "{share} of one student's own code is also in the other's, whatever its names and layout: "
        "{tokens:,} matching tokens in {count} blocks.",
    ),
    "sourced": plural(
        "{share} of the student's own code is also in the source, whatever its names and layout: "
        "{tokens:,} matching tokens in one block.",
        "{share} of the student's own code is also in the source, whatever its names and layout: "
        "{tokens:,} matching tokens in {count} blocks.",
    ),
    "others_have_longest": plural(
        "{count:,} other program has all or much of the longest block.",
        "{count:,} other programs have all or much of the longest block.",
    ),
    "nobody_else": _("Nobody else in the class has the longest block."),
    "renamed": plural(
        "{count} name differs between them and is used in the same way.",
        "{count} names differ between them and are used in the same way.",
    ),
    "rare_terms": plural(
        "They share at least {count} name, value or word of a comment that nobody else uses.",
        "They share at least {count} names, values or words of comments that nobody else uses.",
    ),
    "built": _("It is built or installed by tools, and not written by the student."),
    "vendored": _("It is a library that came with the project."),
    "project_file": _("It holds a project's settings or data, and not the student's writing."),
}
