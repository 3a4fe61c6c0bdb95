"""Hiding students' names, for projecting a report or judging it blind. The choice lasts for the session."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from plagcheck.reports.blanking import blanker
from plagcheck.reports.check import distinct_names
from webapp.courses.models import Kind, Submission
from webapp.scans.models import Scan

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


def shown_names(request: HttpRequest, scan: Scan) -> dict[int, str]:
    """Of everybody in a report. Blank when a newer one replaced it just now; the page then reloads itself."""
    hidden = names_hidden(request)
    rows = scan.results.order_by("submission").values_list("submission", "submission__name", "submission__kind")
    names = {pk: alias(pk, kind) if hidden else name for pk, name, kind in rows}
    return defaultdict(str, zip(names, distinct_names(list(names.values())), strict=True))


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


@require_POST
def hide_names(request: HttpRequest) -> HttpResponse:
    request.session[SESSION_KEY] = request.POST.get("hide") == "yes"
    back = request.POST.get("next", "")
    return redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "/")
