"""OpenDocument text and slides, with tracked changes accepted. Comments, headers and footers are left out."""

from plagcheck.reading import formulas, refusals
from plagcheck.reading.draft import INDENT, QUOTING_INDENT, Draft, formula
from plagcheck.reading.package import Element, Package, attribute, name_of
from plagcheck.reading.visibility import WHITE, Look, Run, look_of, parse_colour, parse_points
from plagcheck.sections import Role

Style = dict[str, str]

_SKIPPED = {"tracked-changes", "annotation", "note-citation", "ruby-text", "forms", "binary-data", "page-number"}
_SET_APART = {"note-body", "text-box", "custom-shape"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_PROPERTIES = (
    "color",
    "background-color",
    "fill-color",
    "font-size",
    "display",
    "use-window-font-color",
    "margin-left",
    "text-indent",
)
_ROLES = {
    **dict.fromkeys(("table-of-content", "illustration-index", "table-index"), Role.CONTENTS),
    "note-body": Role.FOOTNOTE,
    "table": Role.TABLE,
    "table-row": Role.ROW,
    "table-cell": Role.CELL,
    "covered-table-cell": Role.CELL,
}
_STYLE_ROLES = {"Title": Role.HEADING, "Subtitle": Role.HEADING, "Quotations": Role.QUOTATION, "Quote": Role.QUOTATION}
_DEEPEST_STYLE = 20


def extract(data: bytes, draft: Draft) -> None:
    package = Package(data, draft)
    if "META-INF/manifest.xml" in package and b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise refusals.password()
    content = package.xml("content.xml")
    if content.find("{*}body/{*}spreadsheet") is not None:
        raise refusals.unknown_format("reading.spreadsheet")
    if "meta.xml" in package:
        meta = package.xml("meta.xml")
        draft.author = meta.findtext(".//{*}initial-creator") or ""
        draft.last_editor = meta.findtext(".//{*}creator") or ""
        draft.created = meta.findtext(".//{*}creation-date") or ""
        draft.modified = meta.findtext(".//{*}date") or ""
    sheets = [package.xml("styles.xml"), content] if "styles.xml" in package else [content]
    _Walk(package, sheets).add(next(content.iter("{*}body")))
    links = (attribute(image, "href") or "" for image in content.iter("{*}image"))
    package.add_pictures([link for link in links if link in package])


class _Walk:
    def __init__(self, package: Package, sheets: list[Element]) -> None:
        self._package = package
        self._draft = package.draft
        self._styles = {attribute(style, "name"): style for sheet in sheets for style in sheet.iter("{*}style")}
        self._resolved: dict[str, Style] = {}
        self._later: list[Element] = []

    def add(self, body: Element) -> None:
        self._later.append(body)
        for part in self._later:  # notes and text boxes join the end, so that none splits a paragraph
            with self._draft.marking(_ROLES.get(name_of(part), "")):
                self._blocks(part, {})

    def _blocks(self, parent: Element, outer: Style) -> None:
        for element in parent:
            name = name_of(element)
            if name in ("p", "h"):
                # Page and frame fills are not followed, so a wholly white paragraph is taken as visible.
                with self._draft.marking(*self._role(element)):
                    self._draft.add_runs(self._runs(element, outer), backdrop=True)
            elif name not in _SKIPPED:
                with self._draft.marking(_ROLES.get(name, "")):
                    self._blocks(element, outer | self._style(element) if name == "table-cell" else outer)

    def _role(self, paragraph: Element) -> tuple[str, str]:
        style = self._style(paragraph)
        if role := Role.HEADING if name_of(paragraph) == "h" else style.get("role"):
            return role, ""
        is_item = style.get("text-indent", "").startswith("-") or bool([*paragraph.iterancestors("{*}list-item")])
        is_indented = (parse_points(style.get("margin-left")) or 0) >= QUOTING_INDENT
        return (Role.QUOTATION, INDENT) if is_indented and not is_item else ("", "")

    def _formula(self, embedded: Element) -> str:
        """An equation is a file of its own. So is a chart, which gives nothing."""
        name = f"{(attribute(embedded, 'href') or '').removeprefix('./').rstrip('/')}/content.xml"
        root = self._package.xml(name) if name in self._package else embedded.find("{*}math")
        return formula(formulas.spell(root)) if root is not None and name_of(root) == "math" else ""

    def _runs(self, parent: Element, outer: Style) -> list[Run]:
        style = outer | self._style(parent)
        look = _look(style)
        runs = [(_one_line(parent.text), look)]
        for element in parent:
            name = name_of(element)
            if name in _CHARACTERS:
                runs.append((_CHARACTERS[name], look))
            elif name == "object":
                runs.append((self._formula(element), look))
            elif name in _SET_APART:
                self._later.append(element)
            elif name not in _SKIPPED and "svg-compatible" not in element.tag:  # svg: a picture's description
                runs += self._runs(element, style)
            runs.append((_one_line(element.tail), look))
        return [run for run in runs if run[0]]

    def _style(self, element: Element) -> Style:
        name = attribute(element, "style-name") or ""
        if name not in self._resolved:
            found: Style = {}
            style = self._styles.get(name)
            for _ in range(_DEEPEST_STYLE):
                if style is None:
                    break
                own = {key: value for group in style for key in _PROPERTIES if (value := attribute(group, key))}
                if role := _STYLE_ROLES.get(attribute(style, "name") or ""):
                    own["role"] = role
                found = {key: value for key, value in own.items() if value != "transparent"} | found
                style = self._styles.get(attribute(style, "parent-style-name") or "")
            self._resolved[name] = found
        return self._resolved[name]


def _one_line(text: str | None) -> str:
    return (text or "").replace("\n", " ")


def _look(style: Style) -> Look:
    if style.get("display") == "none":
        return Look.ABSENT
    colour = None if style.get("use-window-font-color") == "true" else parse_colour(style.get("color"))
    background = parse_colour(style.get("background-color") or style.get("fill-color")) or WHITE
    return look_of(colour, background, parse_points(style.get("font-size")))
