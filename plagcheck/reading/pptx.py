"""PowerPoint: each slide in order, with its SmartArt and speaker's notes."""

from collections.abc import Iterable, Iterator

from plagcheck.reading import formulas
from plagcheck.reading.draft import Draft, formula
from plagcheck.reading.package import Element, Package, name_of

_REPEATED_ON_EVERY_SLIDE = ("sldNum", "dt", "ftr", "hdr")


def extract(data: bytes, draft: Draft) -> None:
    package = Package(data, draft)
    name = package.main_part()
    related = package.related(name)
    pictures = []
    for entry in package.xml(name).iterfind("{*}sldIdLst/{*}sldId"):
        _, slide = related[next(str(value) for key, value in entry.items() if str(key).endswith("}id"))]
        parts = package.related(slide).values()
        extras = [part for wanted in ("diagramData", "notesSlide") for kind, part in parts if kind == wanted]
        draft.add(drawing_paragraphs(package, [slide, *extras]))
        pictures += [part for kind, part in parts if kind == "image"]
    package.add_pictures(pictures)


def drawing_paragraphs(package: Package, names: Iterable[str]) -> Iterator[str]:
    """The paragraphs of parts in DrawingML, which Word's SmartArt uses too."""
    for name in names:
        yield from _paragraphs(package.xml(name))


def _text(element: Element) -> str:
    match name_of(element):
        case "t":
            return element.text or ""
        case "br":
            return "\n"
        case "oMath":
            return formula(formulas.spell(element))
    return "".join(map(_text, element))


def _paragraphs(element: Element) -> Iterator[str]:
    name = name_of(element)
    placeholder = element.find("{*}nvSpPr/{*}nvPr/{*}ph") if name == "sp" else None
    if name == "p":
        yield _text(element)
    elif placeholder is None or placeholder.get("type") not in _REPEATED_ON_EVERY_SLIDE:
        for child in list(element)[:1] if name == "AlternateContent" else element:
            yield from _paragraphs(child)
