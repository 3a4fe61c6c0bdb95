"""A text that may have code in it, as HTML."""

from collections.abc import Callable, Mapping, Sequence
from html import escape

from django.http import HttpRequest
from django.utils.safestring import SafeString

from plagcheck.reports.hiding import file_alias
from plagcheck.reports.listings import Listing, with_listings
from plagcheck.reports.segments import ASIDE_LABELS, Mark, Segment
from plagcheck.sections import CODE, Section
from webapp.courses.hiding import names_hidden
from webapp.scans.views.highlight import highlighted, tags

Label = Callable[[Mark], str]


def file_names(request: HttpRequest, names: Sequence[str]) -> dict[str, str]:
    """What to call each of a submission's files."""
    hidden = names_hidden(request)
    return {name: file_alias(number, name) if hidden else name for number, name in enumerate(names, 1)}


def file_list(sections: Sequence[Section], names: Mapping[str, str], blocks: Sequence[Mark]) -> list[dict[str, object]]:
    """Each file of code: its name, where it starts, and how many matched blocks it has."""
    files: dict[str, list[Section]] = {}
    for section in sections:
        if section.kind == CODE:
            files.setdefault(section.name, []).append(section)
    return [
        {
            "name": names.get(name, ""),
            "start": parts[0].start,
            "blocks": sum(part.start <= block.start < part.end for part in parts for block in blocks),
        }
        for name, parts in files.items()
    ]


def with_code(
    text: str,
    sections: Sequence[Section],
    names: Mapping[str, str],
    segments: Sequence[Segment],
    side: str = "",
    label: Label | None = None,
    found: bool = False,
) -> SafeString:
    """As `highlighted`, but code has its file's name, line numbers and colours."""
    if not any(section.kind == CODE for section in sections):
        return highlighted(segments, side, label, found)
    html = []
    for part in with_listings(text, sections, segments):
        if isinstance(part, Listing):
            html.append(_listing(part, names.get(part.section.name, ""), side, label))
        else:
            html.append(highlighted(part, side, label, found))
    return SafeString("".join(html))


def _listing(listing: Listing, name: str, side: str, label: Label | None) -> str:
    anchor = f' id="file-{side}{listing.section.start}"' if side else ""
    html = [f'<div class="listing" dir="ltr"{anchor}>']
    if name:
        html.append(f'<p class="file"><bdi>{escape(name)}</bdi></p>')
    aside = None
    for number, runs in listing.lines:
        html.append(f'<div data-line="{number}">')
        why = ""
        for run, syntax in runs:
            if label:
                html += map(label, run.opens)
            if run.aside and run.aside != aside:
                why = f'<span class="why">{ASIDE_LABELS[run.aside]}</span>'
            aside = run.aside if run.text.strip() else aside
            opening, closing = tags(run, side)
            code = f'<span class="{syntax}">{escape(run.text)}</span>' if syntax else escape(run.text)
            html.append(f"{opening}{code}{closing}")
        html.append(f"{why}</div>")
    return "".join(html) + "</div>"
