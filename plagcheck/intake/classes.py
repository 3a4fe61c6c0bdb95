"""Keeps two classes apart where a download knows its students or groups by name alone.

Both may have a "Group A" or a "Sam Lee". A later download of one class, though, repeats files of the earlier one.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from plagcheck.intake.claims import Claim

MARK = "/"  # before the number of any class but the first; no name has one

OwnedFile = tuple[str, str]  # an owner, and the hash of one of their files


def tell_apart(claims: Sequence[Claim], known: Collection[OwnedFile]) -> Iterator[Claim]:
    classes: dict[str, set[OwnedFile]] = defaultdict(set)
    for marked, sha256 in known:
        owner, mark, number = marked.partition(MARK)
        classes[mark + number].add((owner, sha256))
    downloads = defaultdict(list)
    for claim in claims:
        if claim.work and claim.download is not None:
            downloads[claim.download].append((claim, claim.work))
        else:
            yield claim
    for download in downloads.values():
        handed_in = {(work.owner, claim.item.file.sha256) for claim, work in download}
        mark = _class_of(handed_in, classes, are_groups=all(len(work.people) != 1 for _, work in download))
        classes[mark] |= handed_in
        yield from (replace(claim, work=replace(work, owner=work.owner + mark)) for claim, work in download)


def _class_of(handed_in: set[OwnedFile], classes: dict[str, set[OwnedFile]], are_groups: bool) -> str:
    owners = {owner for owner, _ in handed_in}
    shared = {
        mark: (len(handed_in & earlier), len(owners & {owner for owner, _ in earlier}))
        for mark, earlier in sorted(classes.items())
    }
    nearest = max(shared, key=shared.__getitem__, default="")
    files, names = shared.get(nearest, (0, 0))
    is_same = files or not names or len(owners) == 1 or (not are_groups and 2 * names > len(owners))
    return nearest if is_same else f"{MARK}{len(classes) + 1}"
