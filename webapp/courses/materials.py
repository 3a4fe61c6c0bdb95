"""Templates, which are set aside, and sources, which the class is compared with."""

import hashlib
from collections.abc import Iterable
from io import BytesIO

from django.db import transaction
from django.utils.translation import gettext

from plagcheck import reading
from plagcheck.reading import Limits, refusals
from plagcheck.reading.links import is_only_links
from plagcheck.reading.size import count_words
from plagcheck.reading.source import sections_of
from webapp import local
from webapp.accounts.models import User
from webapp.audit.log import Action
from webapp.courses import access, store
from webapp.courses.changes import changed, lock
from webapp.courses.errors import Refused
from webapp.courses.models import Assignment, Document, Submission
from webapp.courses.names import short, storable

WORDS_IN_A_NAME = 8


@transaction.atomic
def add_text(assignment: Assignment, user: User, kind: str, name: str, text: str) -> Submission:
    """Add pasted text. Without a name it is called by its first words; the same text is never added twice."""
    text = storable(text).replace("\r\n", "\n").strip()
    words, count, limit = text.split(), count_words(text), Limits.from_env().words
    if not words:
        raise Refused(gettext("There is no text to add."))
    if count > limit:
        raise Refused(
            gettext("Too large: this text has %(count)s words, and the limit is %(limit)s.")
            % {"count": local.number(count), "limit": local.number(limit)}
        )
    lock(assignment.pk)
    content = text.encode()
    sha256 = hashlib.sha256(content).hexdigest()
    if same := assignment.submissions.filter(kind=kind, removed=False, documents__sha256=sha256).first():
        return same
    opening = " ".join(words[:WORDS_IN_A_NAME]) + ("…" if len(words) > WORDS_IN_A_NAME else "")
    submission = assignment.submissions.create(kind=kind, name=short(name or opening))
    submission.documents.create(
        name="Pasted text.txt",
        file=store.put(assignment.folder, BytesIO(content)),
        size=len(content),
        sha256=sha256,
        **Document.fields_for(
            refusals.link() if is_only_links(text) else reading.Document(text, sections=sections_of(text))
        ),
    )
    changed(assignment, user, Action.SETTINGS, changed=f"{kind} added")
    return submission


@transaction.atomic
def set_earlier(assignment: Assignment, user: User, chosen: Iterable[Assignment]) -> None:
    """Choose whose work serves as sources. What a colleague chose can be kept, though the user may not see it."""
    wanted = {earlier.pk for earlier in chosen}
    current = set(assignment.earlier.values_list("pk", flat=True))
    allowed = access.assignments(user).exclude(pk=assignment.pk).filter(pk__in=wanted).values_list("pk", flat=True)
    if wanted - current - set(allowed):
        raise Refused(gettext("Choose among the other assignments of your courses."))
    if wanted != current:
        assignment.earlier.set(wanted)
        changed(assignment, user, Action.SETTINGS, changed="earlier assignments")
