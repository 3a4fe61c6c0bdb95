"""Files that lie in an LMS's download but that the LMS gave to no student, such as the task sheet."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from plagcheck.intake import names
from plagcheck.intake.claims import Claim
from plagcheck.intake.outcomes import outcomes_of
from plagcheck.intake.spellings import fold, spelling
from plagcheck.intake.unpacking import Item
from plagcheck.messages import Message, code_of
from plagcheck.reading import Document, Limits

SAMPLE = 8  # students' files that are read, to tell a title from a name

# Whole words only, since they may be part of a name.
_OF_A_HANDOUT = re.compile(
    r"\b(?:prompt|template|guide(?:line)?|criteria|syllabus|mark(?:ing)? scheme|marking|grading|reading list)s?\b", re.I
)


def handouts(rest: Sequence[Item], claimed: Iterable[Claim], limits: Limits) -> Iterator[Claim]:
    """One that is called after a person was put there as that student's."""
    works = [claim for claim in claimed if claim.work]
    around = {claim.item.parts[:end] for claim in works for end in range(1, len(claim.item.parts))}
    zipped = {parts for parts in around if any(names.extension(part) == "zip" for part in parts)}
    spelt = {key for claim in works if claim.work for key in spelling(claim.work.name).whole}
    sample = cache(lambda: _sample(works, limits))
    for item in rest:
        label = names.stem(item.parts[-1])
        # An unzipped download is also where a teacher saves a late `essay.docx`, so there the name must tell.
        beside = item.parts[:-1] in (around if names.is_handout(label) else zipped)
        if not beside or spelling(label).parts & spelt or item.file.refusal:
            continue
        name = spelling(_OF_A_HANDOUT.sub(" ", label.replace("_", " ")))
        if not name.is_personal or _is_topic(name.words, sample()):
            yield Claim(item, left_out=Message("intake.handout"))


def _sample(works: Sequence[Claim], limits: Limits) -> list[str]:
    """For each of a few students, the words of one file and of its name."""
    by_owner = {claim.work.owner: claim.work.files[0] for claim in works if claim.work and claim.work.files}
    files = list(by_owner.values())[:SAMPLE]
    texts = (each.text if isinstance(each, Document) else "" for each in outcomes_of(files, limits))
    return [_spaced(f"{file.name} {text}") for file, text in zip(files, texts, strict=True)]


def _is_topic(words: Sequence[str], sample: Sequence[str]) -> bool:
    """`Climate Change` is written like a name, but it is what the class writes about, and a late student is not."""
    phrase = _spaced(" ".join(words))
    return phrase != " " and sum(phrase in text for text in sample) >= max(2, len(sample) / 2)


def _spaced(text: str) -> str:
    """Its words between spaces, but for those that `spelling` leaves out, such as the "and" of "Romeo and Juliet"."""
    return " " + "".join(f"{word} " for word in re.findall(r"[^\W_]+", fold(text)) if not names.is_generic(word))


def broken_downloads(rest: Collection[Item]) -> Iterator[Claim]:
    """A damaged ZIP is a student only if it is called after one, or lies among the students in another ZIP."""
    for item in rest:
        is_outermost = not any(names.extension(part) == "zip" for part in item.parts[:-1])
        is_somebodys = spelling(names.stem(item.parts[-1])).is_personal and len(rest) > 1
        if code_of(item.file.refusal) == "intake.damaged_zip" and is_outermost and not is_somebodys:
            yield Claim(item, left_out=item.file.refusal)
