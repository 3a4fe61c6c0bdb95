"""A text that may have code in it, as HTML."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Self

from django.http import HttpRequest
from django.utils.safestring import SafeString

from plagcheck.reports.listings import Listing, with_listings
from plagcheck.reports.segments import Highlight, Segment, aside_label
from plagcheck.sections import CODE, Mark, Section, Sectioned
from webapp.courses.hiding import shown_file_name
from webapp.courses.models import Submission
from webapp.scans.exercises import with_tables
from webapp.scans.highlight import FOUND, highlighted, tags

Label = Callable[[Highlight], str]


@dataclass(frozen=True)
class Shown:
    """A submission's text, and what to call its files of code."""

    text: str
    sections: Sequence[Section]
    names: Mapping[str, str]
    marks: Sequence[Mark] = ()

    @classmethod
    def of(cls, request: HttpRequest, submission: Submission, content: Sectioned) -> Self:
        has_code = any(section.kind == CODE for section in content.sections)
        documents = submission.documents.only("name", "submission") if has_code else ()
        return cls(
            content.text,
            content.sections,
            {each.name: shown_file_name(request, each) for each in documents},
            content.marks,
        )

    def html(
        self, parts: Sequence[Segment], side: str = "", label: Label | None = None, found: bool = False
    ) -> SafeString:
        """As `highlighted`, but code has its file's name, line numbers and colours, and a table is a table."""
        if not self.names:
            if not self.marks or (found and any(part.term for part in parts)):
                return highlighted(parts, side, label, found)
            return SafeString("".join(with_tables(parts, self.marks, lambda own: highlighted(own, side, label))))
        return SafeString(
            "".join(
                _listing(part, self.names.get(part.section.name, ""), side, label, found)
                if isinstance(part, Listing)
                else highlighted(part, side, label, found)
                for part in with_listings(self.text, self.sections, parts)
            )
        )

    def files(self, blocks: Sequence[Highlight]) -> list[dict[str, object]]:
        """Each file of code: its name, where it starts, and how many of these blocks it has."""
        files: dict[str, list[Section]] = {}
        for section in self.sections:
            if section.kind == CODE:
                files.setdefault(section.name, []).append(section)
        return [
            {
                "name": self.names.get(name, ""),
                "start": parts[0].start,
                "blocks": sum(part.start <= block.start < part.end for part in parts for block in blocks),
            }
            for name, parts in files.items()
        ]


def _listing(listing: Listing, name: str, side: str, label: Label | None, found: bool) -> str:
    anchor = f' id="file-{side}{listing.section.start}"' if side else ""
    html = [f'<div class="listing" dir="ltr"{anchor}>']
    if name:
        html.append(f'<p class="file"><bdi>{escape(name)}</bdi></p>')
    aside = None
    for number, runs in listing.lines:
        html.append(f'<div data-line="{number}">')
        why = ""
        # The first stands in the margin and any others after the line, so that the code keeps its columns.
        numbers = [label(highlight) for run, _ in runs for highlight in run.opens] if label else []
        html += numbers[:1]
        for run, syntax in runs:
            if found and run.term:
                html.append(FOUND)
                found = False
            if run.aside and run.aside != aside:
                why = f'<span class="why">{aside_label(run.aside)}</span>'
            aside = run.aside if run.text.strip() else aside
            opening, closing = tags(run, side)
            code = f'<span class="{syntax}">{escape(run.text)}</span>' if syntax else escape(run.text)
            html.append(f"{opening}{code}{closing}")
        html += [*numbers[1:], why, "</div>"]
    return "".join(html) + "</div>"
