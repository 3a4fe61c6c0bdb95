"""Striking an erased student from what was read out of classmates' files. The files themselves stay as handed in."""

import re
from collections import defaultdict

from plagcheck.reports.blanking import BLANK, Blanker
from plagcheck.reports.identities import Identity
from webapp.courses.identities import drawing_on_course
from webapp.courses.models import Document

FIELDS = "name", "path", "text", "sections", "notices"  # of a document, that may mention a classmate
MOST_MENTIONS = 3  # what more of a class have is not one student's: a place in the topic, or the teacher's address


def strike(course: int, leaving: list[Identity], staying: list[Identity]) -> list[int]:
    """Gives the assignments in which something was struck, whose reports still have it."""
    blank, own = (
        Blanker(leaving, staying, sure=True),
        {known_as.lower() for each in leaving for known_as in each.known_as},
    )
    changed = []
    for assignment in drawing_on_course(course):
        documents = Document.objects.filter(submission__assignment=assignment)
        having, users = [], defaultdict(set)
        for document in documents.only("submission", "facts", *FIELDS).iterator():
            text = "\n".join(
                [document.name, document.path, document.text, *document.notices, *_people(document).values()]
            )
            mentions = [text[found.start() : found.end()].lower() for found in re.finditer(f"{BLANK}+", blank(text))]
            having += [document] * bool(mentions)
            for mention in mentions:
                users[mention].add(document.submission_id)
        common = [Identity([each]) for each in users.keys() - own if len(users[each]) > MOST_MENTIONS]
        sparing = Blanker(leaving, staying + common, sure=True) if common else blank
        if sum(_strike(document, sparing) for document in having):
            changed.append(assignment.pk)
    return changed


def _people(document: Document) -> dict[str, str]:
    return {role: document.facts[role] for role in ("author", "last_editor") if role in document.facts}


def _strike(document: Document, blank: Blanker) -> bool:
    people = blank.within(_people(document))
    struck = {field: blank.within(getattr(document, field)) for field in FIELDS} | {"facts": document.facts | people}
    if changes := {field: value for field, value in struck.items() if value != getattr(document, field)}:
        Document.objects.filter(pk=document.pk).update(**changes)
    return bool(changes)
