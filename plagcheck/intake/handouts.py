"""Files that lie in an LMS's download but that the LMS gave to no student, such as the task sheet."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from plagcheck.intake import names
from plagcheck.intake.claims import Claim
from plagcheck.intake.spellings import spelling
from plagcheck.intake.unpacking import Item
from plagcheck.messages import Message, code_of


def handouts(rest: Sequence[Item], claimed: Iterable[Claim]) -> Iterator[Claim]:
    """One that is called after a person was put there as that student's."""
    works = [claim for claim in claimed if claim.work]
    around = {claim.item.parts[:end] for claim in works for end in range(1, len(claim.item.parts))}
    zipped = {parts for parts in around if any(names.extension(part) == "zip" for part in parts)}
    spelt = {key for claim in works if claim.work for key in spelling(claim.work.name).whole}
    for item in rest:
        label = spelling(names.stem(item.parts[-1]))
        # An unzipped download is also where a teacher saves a late `essay.docx`, so there the name must tell.
        beside = item.parts[:-1] in (around if names.is_handout(item.parts[-1]) else zipped)
        if beside and not (label.is_personal or label.parts & spelt or item.file.refusal):
            yield Claim(item, left_out=Message("intake.handout"))


def broken_downloads(rest: Collection[Item]) -> Iterator[Claim]:
    """A damaged ZIP is a student only if it is called after one, or lies among the students in another ZIP."""
    for item in rest:
        is_outermost = not any(names.extension(part) == "zip" for part in item.parts[:-1])
        is_somebodys = spelling(names.stem(item.parts[-1])).is_personal and len(rest) > 1
        if code_of(item.file.refusal) == "intake.damaged_zip" and is_outermost and not is_somebodys:
            yield Claim(item, left_out=item.file.refusal)
