"""Hiding students' names, for projecting a report or judging it blind. The choice lasts for the session."""

import re
from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from webapp.courses.models import Kind, Student, Submission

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


def shown_names(request: HttpRequest, submissions: QuerySet[Submission]) -> dict[int, str]:
    hidden = names_hidden(request)
    return {pk: alias(pk, kind) if hidden else name for pk, name, kind in submissions.values_list("pk", "name", "kind")}


class Blanker:
    """Blanks out the names of some submissions' authors wherever they are written, as in an essay's heading."""

    def __init__(self, request: HttpRequest, submissions: Iterable[int]) -> None:
        self._pattern = _name_pattern(list(submissions)) if names_hidden(request) else None

    def __call__(self, text: str) -> str:
        """The length stays the same, so that offsets into the text still hold."""
        return self._pattern.sub(lambda found: "•" * len(found[0]), text) if self._pattern else text


def _name_pattern(submissions: list[int]) -> re.Pattern[str] | None:
    students = list(Student.objects.filter(submissions__in=submissions))
    names = [*Submission.objects.filter(pk__in=submissions, kind=Kind.WORK).values_list("name", flat=True)]
    names += [student.name for student in students]
    whole = {*names, *(student.email for student in students), *(s.lms_id for s in students if len(s.lms_id) > 4)}
    # A part of a name counts only with its capital, so that Will Long does not blank every "will" and "long".
    words = {word for name in names for word in re.findall(r"[^\s\d,._()-]{2,}", name)}
    parts = {form for word in words for form in (word[0].upper() + word[1:], word.capitalize(), word.upper())}
    choices = [f"(?i:{re.escape(name)})" for name in sorted(whole, key=len, reverse=True) if len(name) > 1]
    choices += [re.escape(part) for part in sorted(parts, key=len, reverse=True)]
    # Only Latin, Greek and Cyrillic letters continue a word: other scripts may set no space around a name.
    letter = r"[0-9A-Za-z\u00c0-\u052f]"
    return re.compile(f"(?<!{letter})(?:{'|'.join(choices)})(?!{letter})") if choices else None


@require_POST
def hide_names(request: HttpRequest) -> HttpResponse:
    request.session[SESSION_KEY] = request.POST.get("hide") == "yes"
    back = request.POST.get("next", "")
    return redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "/")
