"""What the TeX parser must be told: which arguments a command takes, and which text is not TeX at all."""

import re
from functools import cache
from typing import Any

from pylatexenc.latexwalker import LatexWalker, get_default_latex_context_db
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec


def _named(by_arguments: dict[str, str]) -> dict[str, str]:
    return {name: arguments for arguments, names in by_arguments.items() for name in names.split()}


# In the parser's notation: "{" is an argument, "[" an optional one, and "*" an optional star.
HEADINGS = _named({"*[{": "part chapter section subsection subsubsection paragraph subparagraph frametitle"})
# These print none of the writer's words.
SILENT = _named(
    {
        "": "maketitle tableofcontents listoffigures listoftables",
        "[": "printbibliography toprule midrule bottomrule pagebreak linebreak",
        "*[{": """documentclass usepackage includegraphics includepdf lstinputlisting input include label ref eqref
        pageref autoref cref Cref bibliography bibliographystyle addbibresource nocite bibitem vspace hspace pagestyle
        thispagestyle pagenumbering geometry hypersetup graphicspath lstset captionsetup usetikzlibrary color cline
        rowcolor cellcolor linespread setstretch selectlanguage index phantom date""",
        "*[[{": "cite citep citet citealp citeauthor citeyear parencite textcite autocite footcite",
        "[{{": "setlength addtolength setcounter addtocounter fontsize rule inputminted",
        "[{{{": "addcontentsline definecolor",
        "*{[[{": "newcommand renewcommand providecommand DeclareMathOperator",
        "*{[[{{": "newenvironment renewenvironment",
    }
)
# These print their last argument.
WRAPPING = _named(
    {
        "{": "emph textbf textit texttt textsc textrm textsf textsl underline mbox text enquote thanks verbatimtext",
        "*[{": "caption title author footnote footnotetext",
        "[{{": "textcolor colorbox parbox scalebox raisebox rotatebox",
        "*[{{{": "multicolumn multirow resizebox",
    }
)
TABLES = _named({"[{": "tabular longtable", "{[{": "tabular* tabularx tabulary"})
_ENVIRONMENTS = TABLES | _named(
    {"[[[{": "minipage subfigure", "{": "multicols thebibliography spacing", "[{[{": "wrapfigure", "[": "frame"}
)
_NOT_TEX = re.compile(
    r"\\[\\%]|%.*+"
    r"|\\begin\{(?P<name>[vV]erbatim\*?|lstlisting|minted|comment|tikzpicture|filecontents\*?)\}"
    r"(?:\[[^\]\n]{0,500}+\])?(?:\{\w++\})?(?P<block>(?s:.*?))(?:\\end\{(?P=name)\}|\Z)"
    r"|\\(?:verb\*?|lstinline)(?P<mark>[^\w\s{\[])(?P<inline>.*?)(?:(?P=mark)|$)"
    r"|\\(?:url|lstinline)\{(?P<address>[^{}\n]*+)\}|(?P<link>\\href\{[^{}\n]*+\})",
    re.MULTILINE,
)
_BODY_START, _BODY_END, _TITLE = (
    re.compile(rf"^(?:[^%\n\\]++|\\.)*?(\\{command})", re.MULTILINE)  # not in a comment
    for command in (r"begin\{document\}", r"end\{document\}", r"title\b")
)
_UNPRINTED = ("comment", "tikzpicture", "filecontents", "filecontents*")


def parse(source: str) -> tuple[list[Any], dict[str, str]]:
    r"""The parser's nodes, and the verbatim texts, for each of which they have \verbatimtext{its key}."""
    verbatim: dict[str, str] = {}

    def lift(match: re.Match[str]) -> str:
        if not match.lastgroup:  # a comment, or a sign that would be mistaken for the start of one
            return match[0]
        if match["link"] or match["name"] in _UNPRINTED:
            return ""
        key = str(len(verbatim))
        verbatim[key] = f"\n{match['block']}\n" if match["name"] else match[match.lastgroup]
        return rf"\verbatimtext{{{key}}}"

    source = _NOT_TEX.sub(lift, source)
    # The preamble is not parsed: its definitions may open what they never close. Only its title is the writer's.
    start, end = _BODY_START.search(source), _BODY_END.search(source)
    title = start and _TITLE.search(source, 0, start.start(1))
    nodes = _nodes(source[title.start(1) :], read_max_nodes=1) if title else []
    return nodes + _nodes(source[start.end() if start else 0 : end.start(1) if end else None]), verbatim


def _nodes(source: str, **options: int) -> list[Any]:
    return list(LatexWalker(source, _commands(), tolerant_parsing=True).get_latex_nodes(**options)[0])


@cache
def _commands() -> Any:
    known = get_default_latex_context_db()
    known.add_context_category(
        "plagcheck",
        macros=[MacroSpec(name, arguments) for name, arguments in (HEADINGS | SILENT | WRAPPING).items()],
        environments=[EnvironmentSpec(name, arguments) for name, arguments in _ENVIRONMENTS.items()],
        prepend=True,
    )
    return known
