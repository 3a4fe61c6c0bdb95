"""The emails about a check. They name no student or file unless the course asks for it, and never quote any work."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, ngettext

from plagcheck.messages import code_of, percent
from webapp.audit import log as audit
from webapp.courses import access
from webapp.courses.hiding import names_hidden
from webapp.links import absolute
from webapp.local import number
from webapp.mail import kinds
from webapp.mail.letter import Attachment, Item, Letter, Link, Section
from webapp.mail.models import Email
from webapp.scans import email_omissions, exports, notify
from webapp.scans.doubts import open_doubts
from webapp.scans.models import Pair, Scan

MOST_PAIRS = 5
WHY_NO_PARAPHRASE = {"matching.unknown_language", "matching.unsupported_language", "matching.no_model"}
FOOTER = gettext_lazy("You get this because you teach this course.")


def _report(email: Email, request: HttpRequest | None) -> Letter:
    scan, hide_names = _scan_of(email), request is not None and names_hidden(request)
    assignment, requested = scan.assignment, email.kind == notify.REPORT
    named = _is_named(email, scan, sending=request is None) and scan.is_current and not hide_names
    sections = [_top_pairs(scan, named), email_omissions.named(scan) if named else email_omissions.counted(scan)]
    return Letter(
        subject=f"{assignment}: {_headline(scan)}",
        about=assignment.course.name,
        title=assignment.name,
        paragraphs=[_summary(scan), *_questions(scan)],
        figures=[
            (scan.compared_count, ngettext("compared", "compared", scan.compared_count)),
            (scan.not_compared_count, gettext("not compared")),
            (scan.flagged_count, ngettext("pair flagged", "pairs flagged", scan.flagged_count)),
            (scan.group_count, ngettext("group", "groups", scan.group_count)),
        ],
        warnings=_warnings(scan),
        action=Link(gettext("Open the report"), absolute("scans:report", assignment.pk)),
        sections=[section for section in sections if section.items],
        attachment=_pdf(scan, email) if named else None,
        footer=gettext("You asked for this report.") if requested else str(FOOTER),
        optional=not requested,
    )


def _is_named(email: Email, scan: Scan, *, sending: bool) -> bool:
    """An email has names only if the course allowed them both when it was due and when it left, and it stays so."""
    if sending and email.details.get("named") and not (scan.assignment.course.names_in_emails and scan.is_current):
        email.details["named"] = False
        email.save(update_fields=["details"])
    return bool(email.details.get("named"))


def _failure(email: Email, _: HttpRequest | None) -> Letter:
    scan = _scan_of(email)
    assignment = scan.assignment
    return Letter(
        subject=gettext("%(assignment)s: the check failed") % {"assignment": assignment},
        about=assignment.course.name,
        title=assignment.name,
        paragraphs=[
            gettext("The check could not be finished. Your files are kept, so you can try again without uploading.")
        ],
        warnings=[scan.error] if scan.error else [],
        action=Link(gettext("Open it and try again"), absolute("scans:report", assignment.pk)),
        footer=str(FOOTER),
        optional=True,
    )


def _scan_of(email: Email) -> Scan:
    return Scan.objects.select_related("assignment__course").get(pk=email.details["scan"])


def _pdf(scan: Scan, email: Email) -> Attachment:
    def make() -> tuple[str, bytes, str]:
        pdf = exports.export_scan(scan, "pdf")
        return pdf.filename, pdf.content, pdf.content_type

    def log() -> None:
        asker = email.user if email.kind == notify.REPORT else None  # any other goes out by itself
        audit.record(asker, audit.Action.EXPORT, scan, *filter(None, [email.user]), format="emailed pdf")

    return Attachment(
        url=reverse("exports:scan", args=[scan.pk, "pdf"]),
        make=make,
        on_sent=log,
    )


def _has_pairs_to_compare(scan: Scan) -> bool:
    return scan.compared_count > 1 or bool(scan.compared_count and scan.source_count)


def _headline(scan: Scan) -> str:
    if not _has_pairs_to_compare(scan):
        return gettext("too little to compare")
    flagged, left = scan.flagged_count, scan.not_compared_count
    found = ngettext("%(count)s pair worth a look", "%(count)s pairs worth a look", flagged) % {
        "count": number(flagged)
    }
    parts = [found if flagged else gettext("no pairs flagged")]
    if left:
        parts.append(ngettext("%(count)s not compared", "%(count)s not compared", left) % {"count": number(left)})
    return ", ".join(parts)


def _summary(scan: Scan) -> str:
    if not _has_pairs_to_compare(scan):
        return gettext(
            "A check needs two submissions that can be read, or one and a source. Add more work, and it runs again."
        )
    if not scan.flagged_count:
        return gettext("No two of the submissions that were compared are similar enough to flag.")
    return ngettext(
        "%(count)s pair of submissions is worth a look. Similar work can have an innocent cause, so read the evidence "
        "before you decide.",
        "%(count)s pairs of submissions are worth a look. Similar work can have an innocent cause, so read the "
        "evidence before you decide.",
        scan.flagged_count,
    ) % {"count": number(scan.flagged_count)}


def _questions(scan: Scan) -> list[str]:
    waiting = len(open_doubts(scan))
    sentence = ngettext(
        "%(count)s pair of submissions may be one student’s own work. It is not flagged: the report asks whose it is.",
        "%(count)s pairs of submissions may each be one student’s own work. "
        "They are not flagged: the report asks whose they are.",
        waiting,
    )
    return [sentence % {"count": number(waiting)}] if waiting else []


def _warnings(scan: Scan) -> list[str]:
    warnings: list[str] = list(scan.notices)
    explained = any(code_of(notice) in WHY_NO_PARAPHRASE for notice in warnings)
    if _has_pairs_to_compare(scan) and not scan.paraphrase_checked and not explained:
        warnings.append(gettext("Paraphrase was not checked, so a copy in other words may have been missed."))
    if not scan.is_current:
        warnings.append(gettext("A newer check has replaced this one. The report shows its pairs."))
    return warnings


def _top_pairs(scan: Scan, named: bool) -> Section:
    pairs = scan.pairs.filter(flagged=True).select_related("a", "b").defer("evidence").order_by("rank")[:MOST_PAIRS]
    more = scan.flagged_count - len(pairs)
    return Section(
        gettext("Most similar pairs"),
        [_pair(pair, named) for pair in pairs],
        more=ngettext("The report has %(count)s more pair.", "The report has %(count)s more pairs.", more)
        % {"count": number(more)}
        if more > 0
        else "",
    )


def _pair(pair: Pair, named: bool) -> Item:
    if named:
        title = gettext("%(a)s and %(b)s (a source)") if pair.b_is_source else gettext("%(a)s and %(b)s")
        title %= {"a": pair.a, "b": pair.b}
    else:
        title = gettext("Pair %(rank)s (with a source)") if pair.b_is_source else gettext("Pair %(rank)s")
        title %= {"rank": pair.rank}
    if pair.group:
        title = gettext("%(pair)s, in group %(group)s") % {"pair": title, "group": pair.group}
    figures = gettext("Matched %(a)s and %(b)s · score %(score)s · cosine %(cosine)s") % {
        "a": percent(pair.share_of_a or 0),
        "b": percent(pair.share_of_b or 0),
        "score": number(pair.score, 2),
        "cosine": number(pair.cosine, 2),
    }
    return Item(title, [*pair.reasons[:1], figures], absolute("scans:pair", pair.a_id, pair.b_id))


kinds.add(notify.CHECK_DONE, gettext_lazy("Finished check"), _report, readable=access.emails)
kinds.add(notify.CHECK_FAILED, gettext_lazy("Failed check"), _failure, readable=access.emails)
kinds.add(notify.REPORT, gettext_lazy("Requested report"), _report, readable=access.emails)
