"""The history of a case: what was done to it. No sentence names a student."""

from plagcheck.messages import gettext_noop as _
from plagcheck.messages import ngettext_noop

SENTENCES = {
    "with_others": ngettext_noop("{done}, with {count:,} other pair", "{done}, with {count:,} other pairs"),
    "noted": _("Note added"),
    # Each decision
    "decided_open": _("Reopened"),
    "decided_no_concern": _("No concern"),
    "decided_permitted": _("Permitted collaboration"),
    "decided_poor_practice": _("Poor practice"),
    "decided_referred": _("Referred"),
    "confirmed_open": _("Open, confirmed"),
    "confirmed_no_concern": _("No concern, confirmed"),
    "confirmed_permitted": _("Permitted collaboration, confirmed"),
    "confirmed_poor_practice": _("Poor practice, confirmed"),
    "confirmed_referred": _("Referred, confirmed"),
    # Reviewers
    "assigned": _("Assigned to {reviewer}"),
    "unassigned": _("Unassigned"),
    "released": _("Unassigned, as {reviewer} no longer reviews"),
    # Outcomes, and a student's record
    "outcome_dismissed": _("Outcome: dismissed"),
    "outcome_poor_practice": _("Outcome: poor practice only"),
    "outcome_upheld": _("Outcome: upheld"),
    "outcome_removed": _("Outcome removed"),
    "closed": _("Referral closed"),
    "reopened": _("Referral reopened"),
    "hearing_set": _("Hearing set for {day:date}"),
    "hearing_removed": _("Hearing date removed"),
    "response_recorded": _("Response recorded"),
    "response_changed": _("Response changed"),
    "response_removed": _("Response removed"),
    "sanction_recorded": _("Sanction recorded"),
    "sanction_changed": _("Sanction changed"),
    "sanction_removed": _("Sanction removed"),
    # Merging, with the decision that stands
    "merged": _("The two submissions were merged into one"),
    "merged_open": _("Two submissions were merged; the decision is open"),
    "merged_no_concern": _("Two submissions were merged; the decision is no concern"),
    "merged_permitted": _("Two submissions were merged; the decision is permitted collaboration"),
    "merged_poor_practice": _("Two submissions were merged; the decision is poor practice"),
    "merged_referred": _("Two submissions were merged; the decision is referred"),
}
