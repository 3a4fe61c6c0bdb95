"""One student's work saved twice, as `Ann Lee.docx` and `Ann Lee.pdf`, which would be flagged as a copy of itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from plagcheck.intake import names
from plagcheck.intake.claims import Claim
from plagcheck.intake.outcomes import outcomes_of
from plagcheck.messages import Message
from plagcheck.reading import Document, Limits

FORMATS = ("docx", "odt", "doc", "rtf", "pages", "pptx", "html", "md", "txt", "pdf")  # the one to keep comes first
SAME_TEXT = 0.95  # of the words; a PDF adds page numbers and headers, and loses a few words to hyphens


def in_one_format(loose: Iterable[Claim], known_owners: Collection[str], limits: Limits) -> Iterator[Claim]:
    """Namesakes with different texts stay two, and so do `essay.docx` and `essay.pdf`, which may be anybody's."""
    claims = list(loose)
    sets = _namesakes(claims, known_owners)
    outcomes = outcomes_of([claim.item.file for each in sets for claim in each], limits)
    repeats = {}
    for _, *others in sets:
        words = _words(next(outcomes))
        for other in others:
            its = _words(next(outcomes))
            if words and (words & its).total() >= SAME_TEXT * max(words.total(), its.total()):
                repeats[other.item] = Claim(other.item, left_out=Message("intake.other_format"))
    return (repeats.get(claim.item, claim) for claim in claims)


def _namesakes(claims: list[Claim], known_owners: Collection[str]) -> list[list[Claim]]:
    """Files in one folder that are called after one person, each in another format. One that is filed stays first."""
    alike = defaultdict(list)
    for claim in claims:
        *folder, name = claim.item.parts
        if _format(claim) in FORMATS and not claim.item.file.refusal and names.says_whose(names.stem(name)):
            alike[*folder, names.stem(name).casefold()].append(claim)
    return [
        sorted(each, key=lambda c: (not (c.work and c.work.owner in known_owners), FORMATS.index(_format(c))))
        for each in alike.values()
        if len(each) == len(set(map(_format, each))) > 1
    ]


def _format(claim: Claim) -> str:
    return names.extension(claim.item.parts[-1])


def _words(outcome: object) -> Counter[str]:
    return Counter(re.findall(r"\w+", outcome.text.casefold()) if isinstance(outcome, Document) else ())
