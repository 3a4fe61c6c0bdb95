"""Two works that may be one student's are shown as that, and are not flagged until somebody says that they are not."""

from collections.abc import Mapping
from dataclasses import replace

from plagcheck.checks.identity import MOST_NAMESAKES, Index, Who
from plagcheck.checks.results import COMPARED, Work
from plagcheck.intake.spellings import is_nameless
from plagcheck.matching.reopening import open_pairs
from plagcheck.matching.results import Pair, Report

POSSIBLY_ONE = "possibly one student"
AS_CLOSE = 0.02  # cosines that differ by less cannot tell a student from somebody who copied them


def with_doubts_apart(report: Report, works: Mapping[str, Work], whos: Mapping[str, Who]) -> Report:
    """`works` are in the report's order. A name that a class has twice is listed however unlike the two texts are."""
    in_class = {key: whos[key] for key, work in works.items() if key in whos and not work.is_source}
    index, place = Index(in_class), {key: number for number, key in enumerate(works)}
    mostly_named = 2 * sum(who.is_named for who in in_class.values()) >= len(in_class)

    def may_be_one(a: str, b: str) -> bool:
        """Whether neither ids nor a teacher have told the two apart, and they are not known to be one already."""
        is_open = a in whos and b in whos and not whos[a].differs(whos[b]) and b not in whos[a].not_with
        return is_open and set(works[a].authors).isdisjoint(works[b].authors)

    # Two in the class with one person's name.
    doubtful = {
        (a, b)
        for a, who in in_class.items()
        for b in index.by_name(who)
        if place[a] < place[b] and (who.spellings[0].is_personal or whos[b].spellings[0].is_personal)
        if may_be_one(a, b) and report.texts[a].status == report.texts[b].status == COMPARED
    }
    # A stray file (see `_is_stray`) can only be by the student whose work it is most like. With others it is flagged.
    closest: dict[str, float] = {}  # each work's highest cosine in a flagged pair
    for pair in sorted((pair for pair in report.pairs if pair.flagged), key=lambda pair: -pair.cosine):
        nearest = {key for key in (pair.a, pair.b) if closest.setdefault(key, pair.cosine) - pair.cosine <= AS_CLOSE}
        if may_be_one(pair.a, pair.b):
            a, b = whos[pair.a], whos[pair.b]
            strays = {key for key, who, other in ((pair.a, a, b), (pair.b, b, a)) if _is_stray(who, other)}
            is_stray = mostly_named and pair.b in in_class and bool(strays & nearest)
            if is_stray or _is_called_alike(a, b, is_common=len(index.by_name(a)) not in range(1, MOST_NAMESAKES)):
                doubtful.add((pair.a, pair.b))
    if not doubtful:
        return report

    pairs: dict[tuple[str, str], Pair] = {(pair.a, pair.b): pair for pair in report.pairs}
    if unlisted := sorted(doubtful - pairs.keys(), key=lambda sides: (place[sides[0]], place[sides[1]])):
        pairs |= zip(unlisted, open_pairs(report.context(), works, unlisted), strict=True)
    judged = [pair.set_apart(POSSIBLY_ONE) if sides in doubtful else pair for sides, pair in pairs.items()]
    return replace(report, pairs=sorted(judged, key=lambda pair: (not pair.flagged, not pair.apart)))


def _is_stray(who: Who, other: Who) -> bool:
    """A file called after nobody, such as `essay.docx`, or one that was added later under a title."""
    is_label = not (who.vouched or who.is_named) and (other.is_named or other.is_blind)
    return is_label and (is_nameless(who.names[0]) or (who.turn != other.turn and bool(who.spellings[0].words)))


def _is_called_alike(a: Who, b: Who, is_common: bool) -> bool:
    if a.turn == b.turn or (a.vouched and b.vouched):
        return a.fits(b) and not is_common
    is_same_file_name = a.names[0].casefold() == b.names[0].casefold()
    return a.fits(b) or is_same_file_name or _is_short_for(a, b) or _is_short_for(b, a)


def _is_short_for(short: Who, long: Who) -> bool:
    """As "Will Chen" is for "William Chen", and for `chenwilliamjames`."""
    words, letters = short.spellings[0].words, "".join(long.spellings[0].words)
    return len(words) > 1 and all(word in letters for word in words)
