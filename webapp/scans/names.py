from collections import defaultdict

from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from plagcheck.checks.versions import labelled
from plagcheck.intake.names import distinct_names
from webapp.courses.hiding import aliases, names_hidden
from webapp.scans.models import Scan


def shown_names(request: HttpRequest, scan: Scan) -> dict[int, str]:
    """Of everybody in a report. Blank when a newer one replaced it just now; the page then reloads itself."""
    rows = scan.results.order_by("submission").values_list(
        "submission", "submission__name", "submission__kind", "relation"
    )
    hidden = aliases({pk: kind for pk, _, kind, _ in rows}) if names_hidden(request) else {}
    names = {pk: labelled(hidden.get(pk, name), relation) for pk, name, _, relation in rows}
    return defaultdict(str, zip(names, distinct_names(list(names.values())), strict=True))


def name_options(names: dict[int, str]) -> SafeString:
    """Joined here, since a template loop over 2,000 of them would take most of a page's time."""
    ordered = sorted(names.items(), key=lambda item: item[1].casefold())
    return format_html_join("", '<option value="{}">{}</option>', ordered)
