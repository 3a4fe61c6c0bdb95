"""Signs that the site needs an admin."""

from django.db.models import QuerySet
from django.utils.translation import gettext

from webapp.jobs import queue
from webapp.mail import outbox
from webapp.scans.models import Scan


def failed_checks() -> QuerySet[Scan]:
    return Scan.objects.newest().filter(state=Scan.State.FAILED).select_related("assignment__course").order_by("-pk")


def trouble() -> list[str]:
    """A few words for each thing that an admin should look at."""
    signs = {
        gettext("no worker is running"): not queue.live_workers().exists(),
        gettext("a check has failed"): failed_checks().exists(),
        gettext("an email has not been delivered"): outbox.troubled().exists(),
    }
    return [words for words, present in signs.items() if present]
