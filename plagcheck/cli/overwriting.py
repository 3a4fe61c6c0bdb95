"""A report may replace an earlier report, and nothing else that it was asked to compare."""

import re
from collections.abc import Sequence
from pathlib import Path

from plagcheck.cli.entries import entries
from plagcheck.cli.output import Failure
from plagcheck.reports.data import CSV_HEADER

_FIRST_COLUMNS = CSV_HEADER[: CSV_HEADER.index("decision") + 1]  # those that every release has written
_STARTS = re.compile(
    rb'\{"submissions": \[(?:\]|\{"name": )'
    rb"|[\d,]+ submissions? compared(?:, [\d,]+ not compared)?\. .+ worth a look\."
    rb"|\xef\xbb\xbf" + ",".join(_FIRST_COLUMNS).encode()
)
_PDF_MARK = b"<pdf:Keywords>Made by PlagCheck</pdf:Keywords>"  # set in parts.typ


def refuse_to_overwrite(output: Path, inputs: Sequence[Path]) -> None:
    if not output.is_file():
        return
    is_named = any(path.is_file() and path.samefile(output) for path in inputs)
    is_found = any(entry.path.is_file() and entry.path.samefile(output) for entry in entries(inputs))
    if is_named or (is_found and not _is_a_report(output.read_bytes())):
        raise Failure(f"{output}: The report would overwrite a file that is being compared. Choose another --output.")


def _is_a_report(content: bytes) -> bool:
    return _PDF_MARK in content if content.startswith(b"%PDF") else bool(_STARTS.match(content))
