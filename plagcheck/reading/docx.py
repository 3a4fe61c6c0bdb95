"""Word documents as they read with every tracked change accepted. Comments, headers and footers are left out."""

import re
from dataclasses import replace

from plagcheck.reading import formats, formulas
from plagcheck.reading.docx_styles import OFF, Format, Styles
from plagcheck.reading.draft import Draft, formula
from plagcheck.reading.package import Element, Package, attribute, name_of
from plagcheck.reading.pptx import drawing_paragraphs
from plagcheck.reading.previews import LETTERHEAD
from plagcheck.reading.visibility import Look, Run, parse_colour
from plagcheck.sections import Role

_SKIPPED = {"del", "moveFrom", "instrText", "rt", "pPr", "rPr", "sdtPr", "tblPr", "tcPr", "trPr", "sectPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_ROLES = {"tbl": Role.TABLE, "tr": Role.ROW, "tc": Role.CELL, "footnote": Role.FOOTNOTE, "endnote": Role.FOOTNOTE}


def extract(data: bytes, draft: Draft) -> None:
    package = Package(data, draft)
    name = package.main_part()
    related = package.related(name)
    parts = dict(related.values())
    root = package.xml(name)
    page_colour = parse_colour(attribute(root.find("{*}background"), "color"))
    walk = _Walk(package, related, Styles(package.xml(parts["styles"]) if "styles" in parts else None, page_colour))
    walk.add(root)
    for kind in ("footnotes", "endnotes"):
        if kind in parts:
            walk.add(package.xml(parts[kind]))
    draft.add(drawing_paragraphs(package, [part for kind, part in related.values() if kind == "diagramData"]))
    draft.editing_sessions |= _sessions_that_wrote(root)
    package.add_pictures(walk.pictures, walk.logos)


def _sessions_that_wrote(root: Element) -> set[str]:
    """Only ids on paragraphs and runs with text: strangers inherit the others from Word's own templates."""
    holders = {holder for text in root.iter("{*}t") for holder in text.iterancestors("{*}r", "{*}p")}
    found = {str(value).upper() for holder in holders for key, value in holder.items() if "}rsid" in str(key)}
    # Google Docs and other exporters number their paragraphs' ids from zero.
    return {value for value in found if re.fullmatch("(?!0000)[0-9A-F]{8}", value)}


def _shows_placeholder(control: Element) -> bool:
    switch = control.find("{*}sdtPr/{*}showingPlcHdr")
    return switch is not None and attribute(switch, "val") not in OFF


class _Walk:
    def __init__(self, package: Package, related: dict[str, tuple[str, str]], styles: Styles) -> None:
        self.pictures: list[str] = []
        self.logos: list[str] = []
        self._package = package
        self._draft = package.draft
        self._related = related
        self._styles = styles
        self._runs: list[Run] = []
        self._boxes: list[Element] = []
        self._backdrop = False

    def add(self, root: Element) -> None:
        self._backdrop = any(anchor.get("behindDoc") in ("1", "true") for anchor in root.iter("{*}anchor"))
        self._children(root, self._styles.base)
        self._end_paragraph()
        # Text boxes come last, so that none splits a paragraph. Their fill, or what they lie on, is unknown.
        for box in self._boxes:  # grows when a box holds another
            self._children(box, replace(self._styles.base, background=None))
        self._end_paragraph()
        self._boxes = []

    def _children(self, parent: Element, outer: Format) -> None:
        for element in parent:
            name = name_of(element)
            if name == "rPr" and name_of(parent) == "r":
                outer = self._styles.run(outer, element)
            elif name == "t":
                self._runs.append((element.text or "", outer.look))
            elif name in _CHARACTERS:
                self._runs.append((_CHARACTERS[name], Look.ABSENT if outer.vanished else Look.SHOWN))
            elif name == "p":
                self._paragraph(element, outer)
            elif name not in _SKIPPED:
                self._other(name, element, outer)

    def _paragraph(self, paragraph: Element, outer: Format) -> None:
        properties = paragraph.find("{*}pPr")
        self._children(paragraph, self._styles.paragraph(outer, properties))
        # A paragraph whose end is deleted or hidden runs on into the next.
        mark = None if properties is None else properties.find("{*}rPr")
        if mark is None or (mark.find("{*}del") is None and not self._styles.run(outer, mark).vanished):
            with self._draft.marking(*self._styles.role(properties)):
                self._end_paragraph()

    def _end_paragraph(self) -> None:
        if self._runs:
            self._draft.add_runs(self._runs, backdrop=self._backdrop)
        self._runs = []

    def _other(self, name: str, element: Element, outer: Format) -> None:
        match name:
            case "txbxContent":
                self._boxes.append(element)
            case "AlternateContent":  # the same thing, once for new programs and once for old
                for branch in list(element)[:1]:
                    self._children(branch, outer)
            case "tbl" | "tc":
                self._marked(_ROLES[name], element, self._styles.table_part(outer, element.find(f"{{*}}{name}Pr")))
            case "tr" | "footnote" | "endnote":
                self._marked(_ROLES[name], element, outer)
            case "sdt" if _shows_placeholder(element):
                pass  # "Click or tap here to enter text."
            case "sdt" if attribute(element.find("{*}sdtPr/*/{*}docPartGallery"), "val") == "Table of Contents":
                self._marked(Role.CONTENTS, element, outer)
            case "oMath":
                first = len(self._runs)
                self._children(element, outer)
                if all(look is Look.SHOWN for _, look in self._runs[first:]):
                    self._runs[first:] = [(formula(formulas.spell(element)), Look.SHOWN)]
            case "blip" | "imagedata" | "altChunk":
                self._part(attribute(element, "embed") or attribute(element, "id") or "")
            case _:
                self._children(element, outer)

    def _marked(self, role: str, element: Element, outer: Format) -> None:
        self._end_paragraph()
        with self._draft.marking(role):
            self._children(element, outer)
            self._end_paragraph()

    def _part(self, link: str) -> None:
        kind, name = self._related.get(link, ("", ""))
        if kind == "image":
            self.pictures.append(name)
            if self._draft.length < LETTERHEAD:
                self.logos.append(name)
        elif kind == "aFChunk":  # a whole file in another format, which Word merges in on opening
            formats.fill(self._draft, self._package.read(name))
            self._draft.format = "docx"
