"""What `compare --archive` adds to a check."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from plagcheck.archive.folder import Archived, ArchiveError, open_archive
from plagcheck.checks import archived
from plagcheck.checks.assembly import Inputs
from plagcheck.checks.identity import ids_among
from plagcheck.checks.results import FileRecord, Work
from plagcheck.cli.output import Failure
from plagcheck.intake.names import distinct_names


def with_archive(inputs: Inputs, folder: Path, given: Collection[tuple[str, Path]] = ()) -> Inputs:
    """The inputs, with the documents that match as sources. `given` has the name and file of all that is compared
    already: an archive that holds this class too must not match anybody with their own file, or a draft of it."""
    try:
        with open_archive(folder) as archive:
            found, size = archive.candidates(archived.to_look_up(inputs)), len(archive)
    except ArchiveError as error:
        raise Failure(str(error)) from None
    found = [each for each in found if (each.name, each.origin) not in given]

    def keyed(documents: list[Archived]) -> dict[str, Work]:
        names = distinct_names([*inputs.works, *(each.name for each in documents)])[len(inputs.works) :]
        return {name: _work(name, each, size) for name, each in zip(names, documents, strict=True)}

    candidates = keyed(found)
    matched = {pair.b for pair in archived.matches(inputs, candidates)}
    kept = [each for name, each in zip(candidates, found, strict=True) if name in matched]
    return replace(inputs, works={**inputs.works, **keyed(kept)})


def _work(name: str, document: Archived, found_among: int) -> Work:
    content, people = document.content, document.about.get("people", [])
    return Work(
        name,
        [FileRecord(file) for file in document.about.get("files", [document.origin.name])],
        text=content.text,
        sections=content.sections,
        marks=content.marks,
        is_source=True,
        found_among=found_among,
        people=people,
        authors=ids_among(people),
    )
