"""The pair page's facts about time."""

from collections.abc import Mapping
from typing import Any

from plagcheck.checks.results import Work
from plagcheck.matching.results import Pair
from plagcheck.messages import Message
from plagcheck.reports.chronology import chronologies
from webapp.scans.history import with_own_sources
from webapp.scans.models import Scan


def of_pair(scan: Scan, works: Mapping[str, Work], pair: Pair, names: Mapping[int, str]) -> dict[str, Any]:
    found = chronologies(with_own_sources(scan.assignment, works), pair)
    moments = [at for stages in found.values() for stage in stages for _, at in stage.moments]
    return {
        "chronology": [{"name": names[int(key)], "stages": stages} for key, stages in found.items() if stages],
        "chronology_caution": Message("drafts.caution"),
        "any_without_zone": any(at.tzinfo is None for at in moments),
    }
