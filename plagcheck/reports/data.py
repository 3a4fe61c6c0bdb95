"""A check for other programs: JSON, and CSV for spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any

from plagcheck.checks.results import Check, Finding, Work
from plagcheck.controls import CONTROL
from plagcheck.matching.exercises.rows import telling
from plagcheck.reports.captions import times_of

CSV_TERMS = 10
CSV_HEADER = (
    "a", "b", "flagged", "score", "cosine", "share_of_a", "share_of_b", "wording_passages", "paraphrase_passages",
    "group", "reasons", "rare_terms", "file_evidence", "decision", "apart",
    "telling_answers", "shared_numbers", "shared_pictures", "section_a", "section_b", "code_passages",
)  # fmt: skip

# After a semicolon too, because Excel splits there in much of Europe, whatever the quotation marks say.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")


def to_json(check: Check) -> str:
    report: dict[str, Any] = {
        "submissions": [_submission(work) for work in check.submissions],
        "pairs": [_pair(check, finding) for finding in check.findings],
        "groups": [check.names(group) for group in check.groups],
        "alike": [check.names(group.members) for group in check.alike],
    }
    if check.alike:
        report["alike_phrases"] = [list(map(vars, group.phrases)) for group in check.alike]
    if check.task:
        report["task"] = vars(check.task)
    if check.notices:
        report["notices"] = list(check.notices)
    return dump(report)


def dump(data: Any) -> str:
    """JSON that reads well in any script and is safe to print: what could steer a terminal is escaped."""
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(data, ensure_ascii=False)) + "\n"


def to_csv(check: Check) -> str:
    """Starts with a byte order mark, without which Excel misreads every accent."""
    out = io.StringIO()
    csv.writer(out).writerows([CSV_HEADER, *_rows(check)])
    return "\ufeff" + out.getvalue()


def _submission(work: Work) -> dict[str, Any]:
    return {
        "name": work.name,
        "files": [file.name for file in work.files],
        "words": work.words,
        "from_readings": work.from_readings,
        "status": work.status,
        "reason": work.reason,
        "notices": work.remarks(),
        **_given(section=work.section, started=times_of(work)[0], finished=times_of(work)[1]),
    }


def _pair(check: Check, finding: Finding) -> dict[str, Any]:
    pair, (a, b) = finding.pair, check.sides(finding)
    return {
        "a": a.name,
        "b": b.name,
        "flagged": pair.flagged,
        "apart": pair.apart,
        "score": pair.score,
        "reasons": [*pair.reasons, *finding.clues()],
        "cosine": pair.cosine,
        "share_of_a": pair.share_of_a,
        "share_of_b": pair.share_of_b,
        "rare_terms": [vars(term) for term in pair.rare_terms],
        "passages": [vars(passage) for passage in pair.passages],
        **_given(
            answers=[
                row._asdict() for row in (pair.evidence.answers if pair.flagged else telling(pair.evidence.answers))
            ],
            renamings=[vars(renaming) for renaming in pair.evidence.renamings],
            pictures=[picture._asdict() for picture in pair.evidence.pictures],
        ),
    }


def _given(**fields: object) -> dict[str, object]:
    """Those that only some kinds of work have."""
    return {name: value for name, value in fields.items() if value}


def _rows(check: Check) -> Iterator[list[object]]:
    for finding in check.findings:
        pair, (a, b) = finding.pair, check.sides(finding)
        kinds = [passage.kind for passage in pair.passages]
        terms = ", ".join(term.term for term in pair.rare_terms[:CSV_TERMS])
        yield [
            csv_text(a.name),
            csv_text(b.name),
            "yes" if pair.flagged else "no",
            *(f"{figure:.4f}" for figure in (pair.score, pair.cosine, pair.share_of_a, pair.share_of_b)),
            kinds.count("wording"),
            kinds.count("paraphrase"),
            finding.group or "",
            *map(csv_text, (" ".join(pair.reasons), terms, " ".join(finding.clues()), finding.decision)),
            pair.apart,
            len(telling(pair.evidence.answers)),
            sum(passage.words for passage in pair.passages if passage.kind == "data"),
            len(pair.evidence.pictures),
            csv_text(a.section),
            csv_text(b.section),
            kinds.count("code"),
        ]


def csv_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return _FORMULA.sub(r"\1'", CONTROL.sub(" ", cell))
