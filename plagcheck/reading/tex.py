"""LaTeX, as the document that it typesets. The writer's own commands are not expanded: their arguments are read."""

import re
from collections.abc import Iterable
from typing import Any

from pylatexenc import latexwalker as nodes
from pylatexenc.latex2text import LatexNodes2Text

from plagcheck.reading import refusals
from plagcheck.reading import tex_syntax as syntax
from plagcheck.reading.draft import Draft, formula
from plagcheck.sections import Role

Node = Any

_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n\s*+")
_EQUATION = re.compile(r"(?:equation|eqnarray|align|alignat|flalign|gather|multline|displaymath|math)\*?")
_QUOTATIONS = ("quote", "quotation", "displayquote", "verse")
_ROW_ENDS = ("\\", "tabularnewline")
_NEW_PARAGRAPH = ("par", "item", "bibitem", "newpage", "clearpage")
_SYMBOLS = LatexNodes2Text()


def add(source: str, draft: Draft) -> None:
    try:
        _add(*syntax.parse(source.replace("\r\n", "\n").replace("\r", "\n")), draft)
    except RecursionError:  # hundreds of groups are left open, at which TeX gives up too
        raise refusals.damaged() from None


def _add(parsed: list[Node], verbatim: dict[str, str], draft: Draft) -> None:
    walk = _Walk(draft, verbatim)
    walk.block(parsed)
    for note in walk.notes:  # last, so that none splits a paragraph; grows when a note holds another
        walk.block([note], Role.FOOTNOTE)


class _Walk:
    def __init__(self, draft: Draft, verbatim: dict[str, str]) -> None:
        self.notes: list[Node] = []
        self._draft = draft
        self._verbatim = verbatim
        self._pieces: list[str] = []

    def block(self, content: Iterable[Node], role: str = "") -> None:
        self._end_paragraph()
        with self._draft.marking(role):
            self._walk(content)
            self._end_paragraph()

    def _end_paragraph(self) -> None:
        if self._pieces:
            self._draft.add(["".join(self._pieces)])
            self._pieces = []

    def _walk(self, content: Iterable[Node]) -> None:
        previous = None
        for node in content:
            match node:
                case nodes.LatexCharsNode():
                    self._characters(node.chars)
                case nodes.LatexGroupNode():
                    self._pieces += " " * isinstance(previous, nodes.LatexGroupNode)  # an unknown command's arguments
                    self._walk(node.nodelist)
                case nodes.LatexMacroNode():
                    self._command(node)
                case nodes.LatexEnvironmentNode():
                    self._environment(node)
                case nodes.LatexMathNode():
                    self._formula(node)
                case nodes.LatexSpecialsNode():
                    self._pieces.append(_symbols([node]))
                case nodes.LatexCommentNode() if node.comment_post_space.count("\n") > 1:
                    self._end_paragraph()
            previous = node

    def _characters(self, text: str) -> None:
        for number, part in enumerate(_BLANK_LINE.split(text)):
            if number:
                self._end_paragraph()
            self._pieces.append(part.replace("\n", " "))

    def _command(self, node: Node) -> None:
        name = node.macroname
        last = node.nodeargd.argnlist[-1:] if node.nodeargd else []
        if name in _NEW_PARAGRAPH:
            self._end_paragraph()
            if name == "item":
                self._walk(last)
                self._pieces.append(" ")
        elif name in syntax.HEADINGS or name == "title":
            self.block(last, Role.HEADING)
        elif name in ("caption", "author"):
            self.block(last)
        elif name in ("footnote", "footnotetext", "thanks"):
            self.notes += last
        elif name == "verbatimtext":
            self._pieces.append(self._verbatim.get(_symbols(last), ""))
        elif name in syntax.WRAPPING:
            self._pieces += "“" * (name == "enquote")
            self._walk(last)
            self._pieces += "”" * (name == "enquote")
        elif name in (*_ROW_ENDS, "newline"):
            self._pieces.append("\n")
        elif name not in syntax.SILENT:
            self._pieces.append(_symbols([node]))

    def _environment(self, node: Node) -> None:
        name = node.environmentname
        if _EQUATION.fullmatch(name):
            self._formula(node)
        elif name in syntax.TABLES:
            self._table(node.nodelist)
        else:
            self.block(node.nodelist, Role.QUOTATION if name in _QUOTATIONS else "")

    def _formula(self, node: Node) -> None:
        if _BLANK_LINE.search(node.latex_verbatim()):  # no formula has one: a dollar sign was left open
            self._walk(node.nodelist)
        else:
            self._pieces.append(formula(_symbols(node.nodelist)))

    def _table(self, content: Iterable[Node]) -> None:
        rows: list[list[list[Node]]] = [[[]]]
        for node in content:
            if getattr(node, "macroname", "") in _ROW_ENDS:
                rows.append([[]])
            elif getattr(node, "specials_chars", "") == "&":
                rows[-1].append([])
            else:
                rows[-1][-1].append(node)
        self._end_paragraph()
        with self._draft.marking(Role.TABLE):
            for row in rows:
                with self._draft.marking(Role.ROW):
                    for cell in row:
                        self.block(cell, Role.CELL)


def _symbols(content: list[Node]) -> str:
    """Accented letters, signs and formulas in Unicode."""
    try:
        return str(_SYMBOLS.nodelist_to_text(content))
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):  # a command lacks its arguments
        return "".join(node.latex_verbatim() for node in content if node)
