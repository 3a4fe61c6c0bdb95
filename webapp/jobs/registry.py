"""What each job's name stands for. An app registers its own in its `tasks.py`, which the site has no need to load."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.module_loading import autodiscover_modules

from webapp.jobs.models import Job

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


@dataclass(frozen=True)
class Periodic:
    function: Callable[[], object]
    seconds: int  # between its runs


_stages: dict[str, Callable[[Job], None]] = {}
_periodic: dict[str, Periodic] = {}


def add_stage(name: str, function: Callable[[Job], None]) -> None:
    """The function deletes its job, in the transaction that stores its results."""
    _stages[name] = function


def add_periodic(name: str, function: Callable[[], object], seconds: int) -> None:
    """One worker runs each, and the schedule survives a restart."""
    _periodic[name] = Periodic(function, seconds)


def stages() -> dict[str, Callable[[Job], None]]:
    autodiscover_modules("tasks")
    return _stages


def periodic() -> dict[str, Periodic]:
    autodiscover_modules("tasks")
    return _periodic
