"""Writing the audit log. It holds numbers and fixed words only, so an erasure never has to touch it."""

from collections.abc import Iterator
from datetime import timedelta

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from webapp.audit.models import Action, AuditEntry, AuditSubject

__all__ = ["Action", "record", "record_visit"]

VISIT = timedelta(minutes=15)


def record(actor: AbstractBaseUser | None, action: Action, *objects: Model, **details: float | str | None) -> None:
    """Log that `actor` (None for the system) did something to `objects`. Never pass typed or uploaded text."""
    subjects = dict.fromkeys(subject for thing in objects for subject in _subjects(thing))
    details = {name: value for name, value in details.items() if value is not None}
    with transaction.atomic(savepoint=False):
        entry = AuditEntry.objects.create(actor_id=actor.pk if actor else None, action=action, details=details)
        AuditSubject.objects.bulk_create(AuditSubject(entry=entry, kind=kind, key=key) for kind, key in subjects)


def record_visit(actor: AbstractBaseUser, thing: Model, page: str) -> None:
    """For a page that is asked for again at every filter, slider or page turn: one entry stands for the visit."""
    kind, key = next(_subjects(thing))
    recent = AuditEntry.objects.filter(actor=actor.pk, action=Action.VIEW, at__gt=timezone.now() - VISIT)
    if not recent.filter(details__page=page, subjects__kind=kind, subjects__key=key).exists():
        record(actor, Action.VIEW, thing, page=page)


def _subjects(thing: Model) -> Iterator[tuple[str, int]]:
    """The thing and all that it lies in, so that a search for a course finds what was done to its submissions."""
    if sides := [getattr(thing, side) for side in ("a_id", "b_id") if hasattr(thing, side)]:
        yield from (("submission", key) for key in sides)
    elif isinstance(thing.pk, int):
        yield str(thing._meta.model_name), thing.pk
    if course := getattr(thing, "course_id", None):
        yield "course", course
    for field in ("submission", "assignment", "scan"):
        if getattr(thing, f"{field}_id", None):
            yield from _subjects(getattr(thing, field))
            break
