"""Made-up programs in every language, and their disguises.

A program is a list of functions, each a name, its parameters and its statements, which `written` puts into a language.
"""

import random
import re
from dataclasses import dataclass

from plagcheck.sections import CODE, Content, Section


@dataclass(frozen=True)
class Syntax:
    suffix: str
    imports: str
    function: str = "int {name}({parameters}) {{"
    loop: str = "for ({i} = 0; {i} < {n}; {i}++) {{"
    repeat: str = "while ({test}) {{"
    branch: str = "if ({test}) {{"
    close: str = "}"
    assign: str = "{name} = {value};"
    give: str = "return {value};"
    comment: str = "// {}"
    quote: str = '"'
    sigil: str = ""


_BARE = {"assign": "{name} = {value}", "give": "return {value}"}
_NO_BRACKETS = {"repeat": "while {test} {{", "branch": "if {test} {{"}
_ENDED = _BARE | {"repeat": "while {test}", "branch": "if {test}", "close": "end", "comment": "# {}"}
SYNTAXES = {
    "c": Syntax("c", "#include <stdio.h>", comment="/* {} */"),
    "cpp": Syntax("cpp", "#include <vector>\nusing namespace std;"),
    "csharp": Syntax("cs", "using System.Linq;"),
    "dart": Syntax("dart", "import 'dart:math';"),
    "go": Syntax(
        "go",
        'import (\n\t"fmt"\n)',
        "func {name}({parameters} int) int {{",
        "for {i} := 0; {i} < {n}; {i}++ {{",
        "for {test} {{",
        "if {test} {{",
        **_BARE,
    ),
    "haskell": Syntax(
        "hs",
        "import Data.List",
        "{name} ({parameters}) = do",
        "forM_ [0 .. {n}] $ \\{i} -> do",
        "whileM ({test}) $ do",
        "when ({test}) $ do",
        "",
        "let {name} = {value}",
        "return ({value})",
        "-- {}",
    ),
    "java": Syntax("java", "import java.util.*;", "static int {name}({parameters}) {{"),
    "javascript": Syntax("js", "import { max } from './util.js';", "function {name}({parameters}) {{", quote="'"),
    "julia": Syntax("jl", "using Printf", "function {name}({parameters})", "for {i} in 1:{n}", **_ENDED),
    "kotlin": Syntax(
        "kt", "import kotlin.math.max", "fun {name}({parameters}): Int {{", "for ({i} in 0..{n}) {{", **_BARE
    ),
    "matlab": Syntax(
        "m",
        "import java.util.*",
        "function r = {name}({parameters})",
        "for {i} = 1:{n}",
        "while {test}",
        "if {test}",
        "end",
        give="disp({value});",
        comment="% {}",
        quote="'",
    ),
    "php": Syntax("php", "use App\\Models\\Grid;", "function {name}({parameters}) {{", comment="# {}", sigil="$"),
    "python": Syntax(
        "py",
        "from math import (\n    floor,\n)",
        "def {name}({parameters}):",
        "for {i} in range({n}):",
        "while {test}:",
        "if {test}:",
        "",
        **_BARE,
        comment="# {}",
    ),
    "r": Syntax(
        "R",
        "library(dplyr)",
        "{name} <- function({parameters}) {{",
        "for ({i} in 1:{n}) {{",
        assign="{name} <- {value}",
        give="return({value})",
        comment="# {}",
    ),
    "ruby": Syntax("rb", "require 'set'", "def {name}({parameters})", "for {i} in 0..{n}", **_ENDED),
    "rust": Syntax(
        "rs", "use std::cmp::{max, min};", "fn {name}({parameters}) -> i32 {{", "for {i} in 0..{n} {{", **_NO_BRACKETS
    ),
    "scala": Syntax(
        "scala", "import scala.math._", "def {name}({parameters}) = {{", "for ({i} <- 0 to {n}) {{", **_BARE
    ),
    "sql": Syntax(
        "sql",
        "",
        "CREATE FUNCTION {name}({parameters}) RETURNS INT BEGIN",
        "FOR {i} IN 1..{n} LOOP",
        "WHILE {test} LOOP",
        "IF {test} THEN",
        "END;",
        "SET {name} = {value};",
        "RETURN {value};",
        "-- {}",
        "'",
    ),
    "swift": Syntax(
        "swift",
        "import Foundation",
        "func {name}({parameters}) -> Int {{",
        "for {i} in 0..<{n} {{",
        **_NO_BRACKETS,
        **_BARE,
    ),
    "typescript": Syntax("ts", 'import * as fs from "fs";', "function {name}({parameters}): number {{"),
}
_WORDS = ["total", "tally", "level", "score", "width", "height", "price", "weight", "speed", "amount", "bonus", "ratio"]


def program(seed, functions=3, statements=9):
    rng = random.Random(str(seed))
    titles = [f"{rng.choice(_WORDS)}_of_{rng.choice(_WORDS)}{number}" for number in range(functions)]

    def value(names, depth=0):
        if depth > 2 or rng.random() < 0.35 * depth:
            return rng.choice([*names, *names, str(rng.randrange(12))])
        one, other = value(names, depth + 1), value(names, depth + 1)
        shapes = [f"{one} {rng.choice('+-*/')} {other}"] * 3 + [
            f"({one} + {other})",
            f"{rng.choice(titles)}({one}, {other})",
        ]
        return rng.choice(shapes)

    def block(names, count):
        made = []
        while len(made) < count:
            if count > 3 and (chance := rng.random()) < 0.3:
                test = f"{value(names, 1)} {rng.choice(['<', '>', '<=', '>='])} {value(names, 1)}"
                made.append(
                    ("loop", "@k", rng.choice(names), block([*names, "@k"], 2))
                    if chance < 0.15
                    else ("branch", test, block(names, 2))
                )
            else:
                made.append(("assign", rng.choice(names[:5]), value(names)))
        return made

    def function(title):
        names = [f"@{word}" for word in rng.sample(_WORDS, 5)]
        return title, names[:2], [*block(names, statements), ("give", " + ".join(names))]

    return [function(title) for title in titles]


def written(functions, language, *, indent="    ", comments=(), padded=False, with_while=False):
    syntax, remarks = SYNTAXES[language], list(comments)

    def lines(statements, depth):
        for kind, *parts in statements:
            if remarks:
                yield indent * depth + syntax.comment.format(remarks.pop())
            if padded:
                yield indent * depth + syntax.assign.format(name=f"@spare{len(str(parts))}", value=depth)
            if kind == "assign":
                yield indent * depth + syntax.assign.format(name=parts[0], value=parts[1])
            elif kind == "give":
                yield indent * depth + syntax.give.format(value=parts[0])
            else:
                body = parts[-1]
                if kind == "branch":
                    yield indent * depth + syntax.branch.format(test=parts[0])
                elif with_while:
                    yield indent * depth + syntax.assign.format(name=parts[0], value=0)
                    yield indent * depth + syntax.repeat.format(test=f"{parts[0]} < {parts[1]}")
                    body = [*body, ("assign", parts[0], f"{parts[0]} + 1")]
                else:
                    yield indent * depth + syntax.loop.format(i=parts[0], n=parts[1])
                yield from lines(body, depth + 1)
                yield indent * depth + syntax.close

    text = [syntax.imports]
    for name, parameters, statements in functions:
        text += [
            "",
            syntax.function.format(name=name, parameters=", ".join(parameters)),
            *lines(statements, 1),
            syntax.close,
        ]
    return "\n".join(text).replace("@", syntax.sigil).strip()


def renamed(text):
    return re.sub("|".join(_WORDS), lambda word: f"my{word[0][::-1]}", text)


def code(text, language="python"):
    return Content(text, (Section(0, len(text), CODE, language=language),))


def honest(language="python", size=10):
    return {f"Honest {number}": code(written(program(number), language), language) for number in range(size)}
