"""Hiding students' names, for projecting a report or judging it blind. The choice lasts for the session."""

from collections.abc import Callable, Iterable

from django.http import HttpRequest

from plagcheck.reports.blanking import blanker
from webapp.courses.models import Kind, Submission

SESSION_KEY = "hide_names"
LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # none that are mistaken for another
CODE_LENGTH = 4
# Ids follow the download's alphabetical order. Multiplying by an odd number shuffles them and never makes two alike.
SHUFFLE = 648_055


def names_hidden(request: HttpRequest) -> bool:
    return bool(request.session.get(SESSION_KEY))


def alias(submission: int, kind: str = Kind.WORK) -> str:
    """What stands for a submission while names are hidden: the same on every page and in every check."""
    number = submission * SHUFFLE
    code = "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(CODE_LENGTH))
    return f"{'Student' if kind == Kind.WORK else kind.capitalize()} {code}"


def shown_name(request: HttpRequest, submission: Submission) -> str:
    return alias(submission.pk, submission.kind) if names_hidden(request) else submission.name


class Blanker:
    """While names are hidden, blanks those of some submissions' authors where they are written, as in a heading."""

    def __init__(self, request: HttpRequest, submissions: Iterable[int], also: Iterable[str] = ()) -> None:
        self._blank: Callable[[str], str] = str
        if names_hidden(request):
            work = Submission.objects.filter(pk__in=list(submissions), kind=Kind.WORK)
            people = list(work.values_list("name", "students__name", "students__email", "students__lms_id"))
            names = {name for row in people for name in row[:2] if name} | set(also)
            self._blank = blanker(names, {key for row in people for key in row[2:] if key})

    def __call__(self, text: str) -> str:
        """The length stays the same, so that offsets into the text still hold."""
        return self._blank(text)

    def term(self, term: str) -> str:
        """A term may come in lower case, in which running text does not count as a name."""
        blanked = self(term.title())
        return term if blanked == term.title() else blanked
