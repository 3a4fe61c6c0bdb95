"""Why texts are alike, as the report shows it, and the buttons that keep such text as a template or a source."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from plagcheck.messages import Message
from plagcheck.reports.blanking import Blanker
from webapp.accounts.roles import signed_in
from webapp.courses import access, materials
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Kind
from webapp.local import moment
from webapp.scans.alike import closest_pairs
from webapp.scans.models import Scan, ScanData
from webapp.scans.models.report import fingerprint
from webapp.scans.sharing import GroupText, group_texts

MOST_GROUPS, MOST_MEMBERS = 10, 30
LONGEST_SHARED = 6000  # characters


def alike_cards(scan: Scan, names: dict[int, str], blank: Blanker) -> list[dict[str, Any]]:
    cards = []
    for group in scan.alike_groups()[:MOST_GROUPS]:
        members = sorted(map(int, group.members), key=lambda pk: names[pk].casefold())
        closest = closest_pairs(scan, members)
        cards.append(
            {
                "why": Message("matching.alike", count=len(members)),
                "members": [{"name": names[pk], "pair": closest[pk]} for pk in members[:MOST_MEMBERS]],
                "more": len(members[MOST_MEMBERS:]),
                "first": min(members),
                "phrases": blank.within(group.phrases),
            }
        )
    return cards


def shared_card(shared: GroupText, names: dict[int, str], blank: Blanker) -> dict[str, Any]:
    shares = sorted(shared.shares.items(), key=lambda item: (-item[1], names[item[0]].casefold()))
    text = shared.cut_from(blank(shared.whole))
    return {
        "text": text[:LONGEST_SHARED] + "…" * (len(text) > LONGEST_SHARED),
        "is_code": shared.is_code,
        "seen": fingerprint(shared.text),
        "shares": [{"pk": pk, "name": names[pk], "share": share} for pk, share in shares[:MOST_MEMBERS]],
        "more": len(shares[MOST_MEMBERS:]),
    }


def offer(found: dict[str, Any], blank: Blanker) -> dict[str, Any]:
    """A stored `CommonText`, with what its button needs."""
    return found | {"text": blank(found["text"]), "seen": fingerprint(found["text"])}


@require_POST
def keep_as_source(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    scan, number = assignment.scans.current().first(), request.POST.get("group", "")
    shared = group_texts(scan, [int(number[:9])]) if scan and number.isdecimal() else {}
    name = _("A group’s shared text, kept on %(when)s") % {"when": moment(timezone.now())}
    done = _("The text is now a source. Each student who has it is matched with it, and not with the others.")
    return _keep(request, assignment, [each.text for each in shared.values()], Kind.SOURCE, name, done)


@require_POST
def use_as_template(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    if not assignment.settings.set_aside_templates:
        messages.error(request, _("Setting aside what was handed out is turned off. Turn it on under Settings first."))
        return redirect(assignment)
    stored = ScanData.objects.filter(scan__assignment=assignment).values_list("common_text", "task")
    offered = [each["text"] for common, task in stored for each in (*common, task) if each]
    name = _("Found in the class’s work on %(when)s") % {"when": moment(timezone.now())}
    done = _("The text is now a template. To undo this, remove it under Templates and sources.")
    return _keep(request, assignment, offered, Kind.TEMPLATE, name, done)


def _keep(
    request: HttpRequest, assignment: Assignment, offered: list[str], kind: Kind, name: str, done: str
) -> HttpResponse:
    """The form sends a fingerprint and not the text, in which names may have been hidden."""
    try:
        text = next((text for text in offered if fingerprint(text) == request.POST.get("seen")), None)
        if text is None:
            raise Refused(_("The report has changed since the page was opened, so nothing was added. Look again."))
        materials.add_text(assignment, signed_in(request), kind, name, text)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, done)
    return redirect(assignment)
