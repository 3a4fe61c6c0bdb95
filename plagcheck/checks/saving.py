"""Settings and evidence as plain data to store. Each says its format's version; one that says none is of version 1."""

from typing import Any

from plagcheck.matching.exercises.rows import AnswerRow, SharedPicture
from plagcheck.matching.results import Alike, CommonText, Evidence, Passage, RareTerm, Renaming, Span
from plagcheck.matching.settings import Settings

SETTINGS_VERSION = 1
EVIDENCE_VERSION = 1


class NewerFormat(ValueError):
    """What a later release stored."""


def dump_settings(settings: Settings) -> dict[str, Any]:
    return {"version": SETTINGS_VERSION, **vars(settings)}


def load_settings(data: dict[str, Any]) -> Settings:
    return Settings(**_fields(data, SETTINGS_VERSION))


def dump_evidence(evidence: Evidence) -> dict[str, Any]:
    """All but the reasons and shares, just as JSON will give them back. Not by `asdict`, whose deep copy is slow."""
    terms = [
        vars(term) | {"a_spans": list(map(list, term.a_spans)), "b_spans": list(map(list, term.b_spans))}
        for term in evidence.rare_terms
    ]
    return {
        "version": EVIDENCE_VERSION,
        "rare_terms": terms,
        "passages": list(map(vars, evidence.passages)),
        "renamings": list(map(vars, evidence.renamings)),
        "answers": list(map(list, evidence.answers)),
        "pictures": list(map(list, evidence.pictures)),
        "by_data_alone": evidence.by_data_alone,
    }


def load_evidence(reasons: list[str], share_of_a: float, share_of_b: float, data: dict[str, Any]) -> Evidence:
    data = _fields(data, EVIDENCE_VERSION)
    terms = [RareTerm(t["term"], t["used_by"], _spans(t["a_spans"]), _spans(t["b_spans"])) for t in data["rare_terms"]]
    return Evidence(
        reasons,
        share_of_a,
        share_of_b,
        terms,
        [Passage(**passage) for passage in data["passages"]],
        renamings=[Renaming(**renaming) for renaming in data.get("renamings", ())],
        answers=list(map(AnswerRow._make, data.get("answers", ()))),
        pictures=list(map(SharedPicture._make, data.get("pictures", ()))),
        by_data_alone=data.get("by_data_alone", False),
    )


def load_alike(data: dict[str, Any]) -> Alike:
    return Alike(data["members"], [CommonText(**phrase) for phrase in data["phrases"]])


def _spans(spans: list[list[int]]) -> list[Span]:
    return [(start, end) for start, end in spans]


def _fields(data: dict[str, Any], newest: int) -> dict[str, Any]:
    if data.get("version", 1) > newest:
        raise NewerFormat("A later version of PlagCheck stored this. Upgrade to that version to open it.")
    return {name: value for name, value in data.items() if name != "version"}
