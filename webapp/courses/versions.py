"""Which of a student's files count, when they come in any order, and some come again.

A superseded file remembers what replaced it, so that following those links leads to the one that counts in its place.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from plagcheck.intake.attempts import slot
from plagcheck.intake.names import is_only_a_label
from webapp.courses.models import Document

STATE = ["superseded", "included", "replaced_by", "by_hand", "dated"]
CLOSE = timedelta(minutes=2)  # the files of one download are dated as it is packed, which takes a while
WHOLE = ("moodle:", "canvas:")  # their downloads hold all of a student's files, so what one lacks was replaced


class Sighting(NamedTuple):
    """A file in the upload at hand."""

    document: Document
    is_new: bool
    is_earlier: bool  # whether the upload itself has a later attempt


def rank(sightings: Sequence[Sighting], documents: Mapping[int, Document], by_hand: bool) -> set[Document]:
    """Settle one owner's files. `documents` are all those of their submission, and the changed ones are returned."""
    present = {each.document.pk for each in sightings}
    changed = set()
    for document, is_new, is_earlier in sorted(sightings, key=lambda each: not each.is_new):
        if is_earlier:
            if not document.superseded:
                changed |= supersede([document], None)
            continue
        if not (is_new or document.superseded):
            continue
        absent = [old for old in documents.values() if old.owner_key == document.owner_key and old.pk not in present]
        rivals = [old for old in absent if _competes(document, old, by_hand)]
        heirs = {_heir(old, documents) for old in (*rivals, document)}
        counting = [heir for heir in heirs if not heir.superseded and heir.pk not in present]
        later = [old for old in rivals if _is_later(old, document)]
        if winner := next(iter(later + [old for old in counting if _outranks(old, document, is_new, by_hand)]), None):
            changed |= supersede([document] * is_new, winner)
        else:
            document.superseded, document.included, document.replaced_by, document.by_hand = False, True, None, by_hand
            changed |= {document} | supersede(counting, document)
    return changed


def supersede(documents: Iterable[Document], by: Document | None) -> set[Document]:
    documents = set(documents)
    for document in documents:
        document.superseded, document.included, document.replaced_by = True, False, by
    return documents


def is_dated_later(one: Document, other: Document) -> bool:
    both = one.dated and other.dated
    return bool(both) and datetime.fromisoformat(one.dated) > datetime.fromisoformat(other.dated) + CLOSE


def save(documents: Iterable[Document]) -> None:
    Document.objects.bulk_update(documents, STATE, batch_size=200)


def _competes(document: Document, old: Document, by_hand: bool) -> bool:
    """Whether only one of the two can count: they are from different attempts, or have the same name."""
    is_whole = document.owner_key.startswith(WHOLE) and not by_hand
    is_in_slot = slot(old.owner_key, old.name) == slot(document.owner_key, document.name)
    return is_in_slot and (is_whole or old.attempt != document.attempt or old.name == document.name)


def _is_later(old: Document, document: Document) -> bool:
    if old.attempt and document.attempt and old.attempt != document.attempt:
        return old.attempt > document.attempt
    return is_dated_later(old, document)


def _heir(document: Document, documents: Mapping[int, Document]) -> Document:
    """The last in the chain of files that replaced it, or itself if none has."""
    for _ in documents:  # a bound, in case the links ever form a ring
        if not (document.superseded and (heir := documents.get(document.replaced_by_id or 0))):
            break
        document = heir
    return document


def _outranks(old: Document, document: Document, is_new: bool, by_hand: bool) -> bool:
    """Where neither attempts nor dates tell, the last upload wins. Yet no download undoes a teacher's correction."""
    if old.owner_key == document.owner_key and old.attempt and old.attempt < document.attempt:
        return False
    if not is_new:
        is_correction = old.by_hand or (is_only_a_label(old.owner_key) and not is_only_a_label(document.owner_key))
        is_no_better = document.state == Document.State.UNREAD or document.sha256 == old.sha256
        if is_no_better or (is_correction and not by_hand):
            return True
    return is_dated_later(old, document)
