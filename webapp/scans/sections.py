"""The sections of a class, such as "Period 2", as the report's pages show them."""

from django.utils.translation import gettext as _

from plagcheck.reports.blanking import Blanker
from webapp.filters import Filters
from webapp.scans.forms import choice_field
from webapp.scans.models import Scan


def shown_sections(scan: Scan, blank: Blanker) -> dict[int, str]:
    """Of each submission that has one, if the class has several."""
    rows = dict(scan.results.exclude(submission__section="").values_list("submission", "submission__section"))
    shown = {section: blank(section) for section in set(rows.values())}
    return {pk: shown[section] for pk, section in rows.items()} if len(shown) > 1 else {}


def filter_by_section(filters: Filters, sections: dict[int, str]) -> set[int] | None:
    """Add the choice of a section to a page's filters, and give the members of the one that is chosen."""
    if not sections:
        return None
    choices = sorted(set(sections.values()))
    filters.fields["section"] = choice_field(_("Section"), [("", _("All")), *zip(choices, choices, strict=True)])
    chosen = filters.data.get("section")
    return {pk for pk, section in sections.items() if section == chosen} if chosen in choices else None
