"""Referring students of an alike group, who are in no queue until a teacher does so."""

from django.db import transaction
from django.utils.translation import gettext as _

from webapp.accounts.models import User
from webapp.courses.errors import Refused
from webapp.review import cases, decisions
from webapp.review.forms import ActionForm
from webapp.scans import alike
from webapp.scans.models import Scan
from webapp.scans.rulings import Decision


@transaction.atomic
def refer_members(user: User, scan: Scan, chosen: list[int], note: str) -> None:
    """Each is referred with the closest of the others."""
    if len(chosen) < 2:
        raise Refused(_("Choose at least two students, since a referral is of a pair."))
    assignment = scan.assignment
    seen: dict[int, int] = {}
    submissions = assignment.submissions.in_bulk(chosen)
    if len(submissions) < len(chosen):
        raise decisions.Conflict(_("The group changed meanwhile, so nothing was saved. Look again, then save."))
    for a, b in set(map(frozenset, alike.closest_pairs(scan, chosen).values())):
        case = cases.find_or_blank(assignment, submissions[a], submissions[b])
        if not case.referred:
            seen |= decisions.seen_pair(assignment, submissions[a], submissions[b], case.version)
    if not seen:
        raise Refused(_("These students are referred already."))
    ActionForm({"action": f"decide:{Decision.REFERRED}", "note": note}).apply(user, seen)
