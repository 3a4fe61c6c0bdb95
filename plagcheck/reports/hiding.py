"""The same check without the students' names: for projecting, for blind review, and for one student's copy."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from plagcheck.checks.results import Check, Finding, Work
from plagcheck.intake.names import extension
from plagcheck.messages import gettext
from plagcheck.reading.source import programming_language
from plagcheck.reports.blanking import Blanker
from plagcheck.reports.identities import Identity
from plagcheck.sections import Role

_EXTENSIONS = """docx doc odt rtf pdf pptx odp pages html htm mht mhtml ipynb rmd qmd txt md tex zip csv tsv xlsx xls
ods png jpg jpeg heic tif tiff webp avif gif bmp"""


def hide_names(check: Check, aliases: Mapping[str, str], classmates: Iterable[Identity] = ()) -> Check:
    """Rename the works that have an alias, and blank everybody's name but those of the works that have none.

    `classmates` is what is known of the class besides the check's own works.
    """
    people = [clue.person for finding in check.findings for clue in finding.file_evidence]
    hidden = [*(Identity.of(check.works[key]) for key in aliases), *classmates, Identity((), file_authors=people)]
    # Not their cover lines or file properties, which in a copy may still be the author's.
    spared = [Identity([work.name, *work.people]) for key, work in check.works.items() if key not in aliases]
    blank = Blanker(hidden, spared, strangers=True)
    works = {key: _work(work, aliases.get(key), blank) for key, work in check.works.items()}
    if all(key in aliases for key in works):  # the order of the list would give the names away
        works = dict(sorted(works.items(), key=lambda item: (len(item[1].name), item[1].name)))
    findings = [_finding(finding, blank) for finding in check.findings]
    alike = [replace(group, phrases=blank.within(group.phrases)) for group in check.alike]
    notices, task = blank.within(check.notices), blank.within(check.task)
    return replace(check, works=works, findings=findings, notices=notices, alike=alike, task=task)


def file_alias(number: int, name: str) -> str:
    """What follows the last dot is kept only if it is a known kind of file, since it could be a surname."""
    known = extension(name) in _EXTENSIONS.split() or programming_language(name)
    alias = gettext("File {number}", number=number)
    return f"{alias}.{extension(name)}" if known else alias


def _work(work: Work, alias: str | None, blank: Blanker) -> Work:
    files = {file.name: file_alias(number, file.name) for number, file in enumerate(work.files, 1)} if alias else {}
    renamed = replace(
        work,
        files=[replace(file, name=files.get(file.name, file.name)) for file in work.files],
        sections=[replace(section, name=files.get(section.name, section.name)) for section in work.sections],
    )
    marks = [mark for mark in work.marks if not (alias and mark.role == Role.PICTURE)]  # a picture may show a name
    blanked = blank.within(replace(renamed, people=(), authors=(), facts=(), marks=()))
    return replace(blanked, name=alias or work.name, marks=marks)


def _finding(finding: Finding, blank: Blanker) -> Finding:
    terms = [term for term in finding.pair.rare_terms if blank.term(term.term) == term.term]
    evidence = replace(blank.within(replace(finding.pair.evidence, rare_terms=[])), rare_terms=terms)
    clues = [replace(clue, person="") for clue in finding.file_evidence]
    return replace(finding, pair=replace(finding.pair, explain=lambda: evidence), file_evidence=clues)
