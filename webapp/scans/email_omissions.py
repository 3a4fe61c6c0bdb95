"""The section of a report's email that says what was not compared."""

from django.db.models import Count, QuerySet
from django.utils.translation import gettext, ngettext, ngettext_lazy

from webapp.courses.left_out import left_out
from webapp.courses.models import Document
from webapp.local import number
from webapp.mail.letter import Item, Section
from webapp.scans.models import Result, Scan

MOST_NOT_COMPARED = 15
WHY_NOT_COMPARED = {
    Result.Status.UNREAD.value: ngettext_lazy(
        "%(count)s submission with no text that could be read",
        "%(count)s submissions with no text that could be read",
        "n",
    ),
    Result.Status.TOO_SHORT.value: ngettext_lazy(
        "%(count)s submission too short to compare, apart from anything set aside",
        "%(count)s submissions too short to compare, apart from anything set aside",
        "n",
    ),
    Result.Status.TOO_LARGE.value: ngettext_lazy(
        "%(count)s submission too large to compare", "%(count)s submissions too large to compare", "n"
    ),
}


def counted(scan: Scan) -> Section:
    """Counts in fixed words, because a reason may name a file."""
    by_status = _not_compared(scan).values_list("status").annotate(Count("pk")).order_by("status")
    items = [Item(WHY_NOT_COMPARED[status] % {"n": n, "count": number(n)}) for status, n in by_status]
    if files := _unread_parts(scan).count():
        sentence = ngettext(
            "%(count)s unreadable file in work that was otherwise compared",
            "%(count)s unreadable files in work that was otherwise compared",
            files,
        )
        items.append(Item(sentence % {"count": number(files)}))
    return Section(
        gettext("Not compared"), items + _files_of_nobody(scan), more=gettext("The report says which, and what to do.")
    )


def named(scan: Scan) -> Section:
    results, files = _not_compared(scan).select_related("submission"), _unread_parts(scan)
    items = [Item(r.submission.name, [r.reason]) for r in results.order_by("submission__name")[:MOST_NOT_COMPARED]]
    parts = files.values_list("submission__name", "name", "reason")[: MOST_NOT_COMPARED - len(items)]
    items += [Item(f"{owner}: {name}", [reason]) for owner, name, reason in parts]
    more = results.count() + files.count() - len(items)
    return Section(
        gettext("Not compared"),
        items + _files_of_nobody(scan),
        more=ngettext("The report has %(count)s more.", "The report has %(count)s more.", more)
        % {"count": number(more)}
        if more
        else "",
    )


def _files_of_nobody(scan: Scan) -> list[Item]:
    files = sum(map(len, left_out(scan.assignment).values()))
    sentence = ngettext(
        "%(count)s uploaded file left out, as nobody's submission",
        "%(count)s uploaded files left out, as nobody's submission",
        files,
    )
    return [Item(sentence % {"count": number(files)})] if files else []


def _not_compared(scan: Scan) -> QuerySet[Result]:
    return scan.results.filter(is_source=False).exclude(status=Result.Status.COMPARED)


def _unread_parts(scan: Scan) -> QuerySet[Document]:
    compared = scan.results.filter(is_source=False, status=Result.Status.COMPARED).values("submission")
    return Document.objects.filter(submission__in=compared, state=Document.State.UNREAD, included=True)
