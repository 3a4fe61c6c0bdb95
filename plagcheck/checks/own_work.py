"""A match in the archive that is the student's own earlier work is reported as that, apart from the flags."""

from collections.abc import Mapping
from dataclasses import replace

from plagcheck.checks.doubts import POSSIBLY_ONE
from plagcheck.checks.identity import Index, Who, who_goes_by
from plagcheck.checks.results import Work
from plagcheck.intake.names import is_title
from plagcheck.matching.results import Pair, Report

OWN = "own earlier work"  # a code of `Pair.apart`


def with_own_work_apart(report: Report, works: Mapping[str, Work], whos: Mapping[str, Who]) -> Report:
    if not any(work.found_among for work in works.values()):
        return report
    known = {key: whos.get(key) or who_goes_by(work.name, work.people) for key, work in works.items()}
    in_class = Index({key: known[key] for key, work in works.items() if not work.is_source})

    def judged(pair: Pair) -> Pair:
        student, archived = known[pair.a], known[pair.b]
        if not (pair.flagged and works[pair.b].found_among) or pair.b in student.not_with:
            return pair
        if set(works[pair.a].authors) & set(works[pair.b].authors) or student.has_id_of(archived):
            return pair.set_apart(OWN)
        # A name alone proves little, but one name on two texts that match is seldom two people's. One title often is.
        is_a_name = student.is_named or not is_title(student.names[0])
        return pair.set_apart(POSSIBLY_ONE) if is_a_name and pair.a in in_class.by_name(archived) else pair

    return replace(report, pairs=sorted(map(judged, report.pairs), key=lambda pair: not pair.flagged))
