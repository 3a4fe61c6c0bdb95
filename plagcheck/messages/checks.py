"""What is said of a submission, and of a whole check."""

from plagcheck.messages import gettext_noop, ngettext_noop

SENTENCES = {
    "too_short": gettext_noop(
        "It is too short to compare: so few words can be alike by chance. Ask whether this is all of the work."
    ),
    "all_set_aside": gettext_noop(
        "All or nearly all of it is set aside, and shown in grey, so too little is left to compare."
    ),
    "too_repetitive": gettext_noop(
        "It has too few different words to compare: so few can be alike by chance. Ask whether this is the right file."
    ),
    "no_text": gettext_noop("There is no text in this submission. Ask the student to hand it in again."),
    "too_slow": gettext_noop(
        "It is too slow to compare: it held the check up for over {limit:,} s, so the check went on without it. "
        "Look at what it holds, or have PLAGCHECK_MAX_STAGE_SECONDS raised."
    ),
    "overdue": gettext_noop(
        "A step of the comparison took over {limit:,} s, and no one submission is the cause. "
        "Check fewer at once, or have PLAGCHECK_MAX_STAGE_SECONDS raised."
    ),
    "finding_fault": gettext_noop("finding the submission that holds the check up"),
    "two_reasons": gettext_noop("{first} {second}"),
    "file_not_compared": gettext_noop("{name} was not compared. {reason}"),
    "late": gettext_noop("It was handed in late."),
    "attempts_included": ngettext_noop(
        "It has {count:,} earlier attempt: included.", "It has {count:,} earlier attempts: included."
    ),
    "attempts_superseded": ngettext_noop(
        "It has {count:,} earlier attempt: superseded, and not compared.",
        "It has {count:,} earlier attempts: superseded, and not compared.",
    ),
    "left_out_by_name": gettext_noop("Left out: {names}. {reason}"),
    "left_out": ngettext_noop("Left out: {count:,} file. {reason}", "Left out: {count:,} files. {reason}"),
    "no_work": gettext_noop("No work was found to compare."),
    "unread_templates": gettext_noop(
        "{unread} of the {total} templates could not be read, and played no part in this check."
    ),
    "unread_sources": gettext_noop(
        "{unread} of the {total} sources could not be read, and played no part in this check."
    ),
    "still_running": gettext_noop("The check was still running when this was exported, so the report may yet change."),
    "text_changed": gettext_noop(
        "Some work has changed since this check, so its passages are left out. Export again after the next one."
    ),
    "near_pairs_left_out": gettext_noop(
        "Some work has changed since this check, so its pairs that were not flagged are left out. "
        "Export again after the next one."
    ),
    "pair_not_compared": gettext_noop(
        "The latest check did not compare these two as they now stand: one was removed, added later, changed, unread "
        "or too short. This file therefore has no figures, and nothing in the texts is marked as matching."
    ),
    "pair_not_listed": gettext_noop(
        "This pair is not in the latest report. It was compared for this file, by wording only."
    ),
}
