"""The same check without the students' names: for projecting, for blind review, and for one student's copy."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace

from plagcheck.checks.results import Check, Finding, Work
from plagcheck.intake.names import extension
from plagcheck.reports.blanking import blanker

_PLAIN_EXTENSIONS = {"docx", "doc", "odt", "rtf", "pdf", "pptx", "pages", "html", "ipynb", "txt", "md", "zip"}


def hide_names(check: Check, aliases: Mapping[str, str]) -> Check:
    """Rename the works that have an alias, and blank their authors' names wherever they could be shown."""
    partners = defaultdict(set)  # a copy may still have the name of the essay's author on it
    file_authors: dict[str, set[str]] = defaultdict(set)
    for finding in check.findings:
        for key, other in ((finding.pair.a, finding.pair.b), (finding.pair.b, finding.pair.a)):
            partners[key].add(other)
            file_authors[key].update(clue.person for clue in finding.file_evidence)

    def blanker_of(*keys: str) -> Callable[[str], str]:
        hidden = [key for key in keys if key in aliases]
        known_as = [name for key in hidden for name in (*check.works[key].people, *file_authors[key])]
        ids = [name for name in known_as if ":" in name or "@" in name]
        return blanker([*(check.works[key].name for key in hidden), *(set(known_as) - set(ids))], ids)

    works = {key: _work(work, aliases.get(key), blanker_of(key, *partners[key])) for key, work in check.works.items()}
    findings = [_finding(finding, blanker_of(finding.pair.a, finding.pair.b)) for finding in check.findings]
    if all(key in aliases for key in works):  # the order of the list would give the names away
        works = dict(sorted(works.items(), key=lambda item: (len(item[1].name), item[1].name)))
    return replace(check, works=works, findings=findings)


def _work(work: Work, alias: str | None, blank: Callable[[str], str]) -> Work:
    files = [
        replace(file, name=_file_alias(number, file.name) if alias else blank(file.name))
        for number, file in enumerate(work.files, 1)
    ]
    notices = [blank(notice) for notice in work.notices]
    unknown = replace(work, people=(), authors=(), facts=())
    return replace(unknown, name=alias or work.name, files=files, notices=notices, text=blank(work.text))


def _file_alias(number: int, name: str) -> str:
    return f"File {number}.{extension(name)}" if extension(name) in _PLAIN_EXTENSIONS else f"File {number}"


def _finding(finding: Finding, blank: Callable[[str], str]) -> Finding:
    # A term may be given in lower case, which the blanker leaves alone.
    terms = [term for term in finding.pair.rare_terms if blank(term.term.title()) == term.term.title()]
    evidence = replace(finding.pair.evidence, rare_terms=terms)
    clues = [replace(clue, person="") for clue in finding.file_evidence]
    return replace(finding, pair=replace(finding.pair, explain=lambda: evidence), file_evidence=clues)
