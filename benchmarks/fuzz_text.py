"""Feed the text stage and the parsers repetitive nonsense, and compare their CPU time with that on prose.

    python -m benchmarks.fuzz_text [--seconds 600] [--seed 0] [TARGET ...]

An input is a few marks, words and line ends repeated, which is what makes a pattern backtrack or a search start over.
A parser is timed from the file to its words.
Each is tried at 10,000 characters, and the slowest and every tenth again at ten times that. Exits 1, and prints the
input, on a crash or when one takes over ten times as long as prose of its length.
"""

import argparse
import logging
import os
import random
import time
from collections import Counter
from functools import cache, partial

from plagcheck.reading import Limits, ReadError
from plagcheck.reading.formats import read_bytes
from plagcheck.stopping import Stopped, run_within
from plagcheck.text.words import split_words
from tests.support.essays import essay

SHORT, LONG = 10_000, 100_000  # characters
MOST_RATIO = 10
BATCH, HANG_SECONDS = 25, 20  # inputs for one child process, and CPU time for one input

SPACES = [" ", " ", "  ", "\n", "\n", "\n\n", "\r\n", "\t", " \n", "\u200b", "\xad"]
# The pieces of each kind of input. A ␣ is a space within one.
PROSE = r"""' ‘ ’ ` `` '' " “ ” „ « » ‹ 「 《 ,, << >> > : ( ) [ ] { } . , ; … - / // = @ § \ 。 ， 年 河 は ก ั é İ о I
0 1 a s the A. Ab it's students' 1999 (2019) 3.14 p.3 http:// www. doi References Notes Works␣Cited \begin{quote}
Okafor,␣M. @book{a, title={ Ibid v. U.S. riverbridge wi␣th .␣.␣.␣.␣.␣."""
MARKDOWN = r"""* ** _ ` ``` ~~ [ ] ( ) ![ ]( [^1] [^1]: [a]: #␣ > -␣ 1.␣ | |-| --- $ $$ < > <div> <b> <a <table> <td>
<!-- <math> <title> &amp; \ a word data:image/png;base64, <img"""
TEX = r"""{ } [ ] $ $$ \( \[ \] % & ~ \\ \ \a \' \emph{ \textbf \section{ \footnote{ \item \cite[ \frac \verb| \url{
\href{ \begin{quote} \end{quote} \begin{tabular}{l} \end{tabular} \begin{verbatim} \begin{align} \begin{ \end{ \title{
\begin{document} \end{document} \newcommand \verbatimtext{9} `` -- a word"""
# The rest of the class, without which no word is known.
CLASSMATES = [essay(number) + " The river bridge is with it." for number in range(4)]


def text_stage(text):
    split_words([text, *CLASSMATES])


def reader(name):
    """From a file to its words. A refusal is an answer, but not one that hides an unforeseen error."""

    def read(text):
        try:
            split_words([read_bytes(text.encode(), Limits(), name), *CLASSMATES])
        except ReadError as refusal:
            if refusal.__cause__:
                raise refusal.__cause__ from None

    return read


TARGETS = {
    "text": (PROSE, text_stage),
    "plain": (PROSE, reader("a.txt")),
    "markdown": (MARKDOWN, reader("a.md")),
    "tex": (TEX, reader("a.tex")),
}


def made(recipe, length):
    start, unit, end = recipe
    return start + (unit * (length // len(unit) + 1))[:length] + end


def seconds(target, text, tries=1):
    run, times = TARGETS[target][1], []
    for _ in range(tries):
        start = time.process_time()
        run(text)
        times.append(time.process_time() - start)
    return min(times)


@cache
def usual(target, length):
    return seconds(target, essay("prose", length // 5)[:length], tries=5)


def ratio(target, recipe, length):
    """A high one is measured again, since other work on the machine only ever adds to it."""
    first = seconds(target, made(recipe, length)) / usual(target, length)
    return (
        first
        if first < MOST_RATIO / 2
        else min(first, seconds(target, made(recipe, length), 3) / usual(target, length))
    )


def try_batch(target, recipes, progress):
    results = []
    for number, recipe in enumerate(recipes):
        progress("", number, len(recipes))
        found = ratio(target, recipe, SHORT)
        if found > MOST_RATIO / 4 or number % 10 == 0:
            found = max(found, ratio(target, recipe, LONG))
        results.append((found, recipe))
    return results


def recipe_for(target, rng):
    def some(fewest, most):
        kinds = [[piece.replace("␣", " ") for piece in TARGETS[target][0].split()], SPACES]
        return "".join(rng.choice(rng.choices(kinds, [2, 1])[0]) for _ in range(rng.randint(fewest, most)))

    return some(0, 4), some(1, rng.choice([2, 5, 12, 400])), some(0, 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    os.environ["PLAGCHECK_OCR"] = "off"
    logging.disable()  # the TeX parser warns of each command that lacks its arguments
    rng, targets = random.Random(options.seed), options.targets or list(TARGETS)
    tried, faults, spent, worst = Counter(), Counter(), Counter(dict.fromkeys(targets, 0)), dict.fromkeys(targets, 0)
    for target in targets:
        usual(target, SHORT), usual(target, LONG)
    while spent.total() < options.seconds:
        target, started, reached = min(spent, key=spent.get), time.monotonic(), []
        recipes = [recipe_for(target, rng) for _ in range(BATCH)]
        try:
            batch = partial(try_batch, target, recipes)
            results = run_within(HANG_SECONDS, batch, lambda _, number, __, reached=reached: reached.append(number))
        except Exception as error:
            print(f"{target}: {'hang' if isinstance(error, Stopped) else repr(error)}: {recipes[reached[-1]]!r:.300}")
            faults[target] += 1
            results = []
        for found, recipe in results:
            worst[target] = max(worst[target], found)
            if found > MOST_RATIO:
                print(f"{target}: {found:.0f} times prose: {recipe!r:.300}", flush=True)
                faults[target] += 1
        tried[target] += len(reached)
        spent[target] += time.monotonic() - started
    for target in targets:
        print(f"{target}: {tried[target]:,} inputs, {faults[target]} faults, at most {worst[target]:.1f} times prose")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
