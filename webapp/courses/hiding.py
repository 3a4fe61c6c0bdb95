"""Hiding students' names, for projecting a report or judging it blind. The choice lasts for the session."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from django.db.models import F, Q
from django.db.models.lookups import Exact
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext

from plagcheck.reports.blanking import Blanker
from plagcheck.reports.hiding import file_alias
from plagcheck.reports.identities import Identity
from webapp.courses.identities import identities
from webapp.courses.models import Document, Kind, Submission

SESSION_KEY = "hide_names"
LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # none that are mistaken for another
CODE_LENGTH = 4
# Ids follow the download's alphabetical order. Multiplying by an odd number shuffles them and never makes two alike.
SHUFFLE = 648_055


def names_hidden(request: HttpRequest) -> bool:
    return bool(request.session.get(SESSION_KEY))


def alias(submission: int, kind: str = Kind.WORK) -> str:
    """What stands for a submission while names are hidden: the same on every page and in every check."""
    return aliases({submission: kind})[submission]


def aliases(kinds: Mapping[int, str]) -> dict[int, str]:
    labels = {kind: _alias_label(kind) for kind in set(kinds.values())}
    return {submission: f"{labels[kind]} {_code(submission)}" for submission, kind in kinds.items()}


def _code(submission: int) -> str:
    number = submission * SHUFFLE
    return "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(CODE_LENGTH))


def _alias_label(kind: str) -> str:
    labels: dict[str, str] = {Kind.WORK: gettext("Student"), Kind.REFERENCE: gettext("Reference")}
    return labels.get(kind) or str(Kind(kind).label)


def begins_alias(word: str) -> bool:
    return any(word.casefold() in _alias_label(kind).casefold().split() for kind in Kind)


def has_alias(word: str, field: str = "pk") -> Q:
    """Selects the rows where `field` is the id of a submission whose alias ends in this word."""
    if len(word) != CODE_LENGTH or not set(word.upper()) <= set(LETTERS):
        return Q(pk__in=[])
    codes = len(LETTERS) ** CODE_LENGTH
    number = sum(LETTERS.index(letter) * len(LETTERS) ** place for place, letter in enumerate(word.upper()))
    return Q(Exact(F(field) % codes, number * pow(SHUFFLE, -1, codes) % codes))


def shown_name(request: HttpRequest, submission: Submission) -> str:
    return alias(submission.pk, submission.kind) if names_hidden(request) else submission.name


def shown_file_name(request: HttpRequest, document: Document) -> str:
    return file_alias(document.pk, document.name) if names_hidden(request) else document.name


def blanker(request: HttpRequest, *assignments: int) -> Blanker:
    """What a page sends students' words through, before it cuts or marks them. Idle unless names are hidden."""
    return _blanker_of(tuple(identities(assignments))) if names_hidden(request) else Blanker()


@lru_cache(maxsize=4)
def _blanker_of(hidden: tuple[Identity, ...]) -> Blanker:
    """Learning a large class's spellings is most of a page's time. Any change to who is who makes another key."""
    return Blanker(hidden, strangers=True)


def never_stored(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. A page that the browser has kept would bring the names back with the Back button."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        add_never_cache_headers(response)
        return response

    return respond
