"""A match in the archive that is the student's own earlier work is reported as that, apart from the flags."""

import re
from collections.abc import Mapping
from dataclasses import replace

from plagcheck.checks.doubts import POSSIBLY_ONE
from plagcheck.checks.identity import Who, name_key
from plagcheck.checks.results import Work
from plagcheck.intake import names
from plagcheck.matching.results import Pair, Report

OWN, POSSIBLY_OWN = "own earlier work", POSSIBLY_ONE


def with_own_work_apart(report: Report, works: Mapping[str, Work], whos: Mapping[str, Who]) -> Report:
    if not any(work.found_among for work in works.values()):
        return report

    def judged(pair: Pair) -> Pair:
        if pair.a in whos and pair.b in whos[pair.a].not_with:
            return pair
        code = pair.flagged and works[pair.b].found_among and _whose(works[pair.a], works[pair.b])
        return pair.set_apart(code) if code else pair

    return replace(report, pairs=sorted(map(judged, report.pairs), key=lambda pair: not pair.flagged))


def _whose(work: Work, archived: Work) -> str:
    """A name alone proves little, but one name on two texts that match is seldom two people's."""
    if set(work.authors) & set(archived.authors):
        return OWN
    known_to_differ = _kinds_of_id(work) & _kinds_of_id(archived)
    return POSSIBLY_OWN if _names(work) & _names(archived) and not known_to_differ else ""


def _kinds_of_id(work: Work) -> set[str]:
    """An email, and each learning platform that has numbered its authors."""
    return {"@" if "@" in each else each.partition(":")[0] for each in work.people if "@" in each or ":" in each}


def _names(work: Work) -> set[str]:
    plain = (re.sub(r" \(\d+\)$", "", name) for name in (work.name, *work.people))  # namesakes are numbered
    return {name_key(name) for name in plain if not names.is_title(name)}
