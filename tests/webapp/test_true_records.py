"""Emails, the audit log and the page of people say what really happened."""

from urllib.parse import urlsplit

from django.urls import reverse

from tests.support import checks
from tests.support.mail import text
from tests.support.pages import parse, texts, words
from webapp.accounts import invitations, links, people
from webapp.audit.models import AuditEntry
from webapp.courses.models import Course


def test_each_requested_report_is_sent_and_then_shown_as_it_was_sent(client, delivered, scan, teacher):
    client.force_login(teacher)
    delivered()
    sent = []
    for named in (False, True):
        Course.objects.update(names_in_emails=named)
        for _ in ("click", "click"):
            client.post(reverse("scans:email_report", args=[scan.pk]))
        sent.append({"Student 1" in text(message) for message in delivered()})
    assert sent == [{False}, {True}]
    for now in (True, False):
        Course.objects.update(names_in_emails=now)
        asked = teacher.emails.filter(kind="report").order_by("pk")
        shown = ["Student 1" in client.get(reverse("mail:email", args=[email.pk])).text for email in asked]
        assert (shown[0], shown[-1]) == (False, True)


def test_an_email_that_waited_while_names_were_turned_off_has_none(client, delivered, assignment, teacher):
    Course.objects.update(names_in_emails=True)
    checks.add_work(assignment, checks.class_texts())
    checks.check(assignment)
    Course.objects.update(names_in_emails=False)
    assert "Student 1" not in text(delivered()[0])
    client.force_login(teacher)
    assert "Student 1" not in client.get(reverse("mail:email", args=[teacher.emails.get().pk])).text


def test_a_pdf_that_goes_out_by_itself_is_not_logged_as_the_teachers_export(delivered, assignment, teacher):
    Course.objects.update(names_in_emails=True)
    checks.add_work(assignment, checks.class_texts())
    checks.check(assignment)
    delivered()
    entry = AuditEntry.objects.get(action="export")
    assert (entry.actor, entry.subjects.get(kind="user").key) == (None, teacher.pk)


def test_the_audit_log_says_who_was_invited(client, admin):
    invitations.cancel(admin, invitations.invite(admin, "new@example.edu", "teacher"))
    client.force_login(admin)
    rows = texts(parse(client.get(reverse("review:audit"), {"q": "new@"})), "tbody tr")
    assert len(rows) == 2 and all("new@example.edu" in row for row in rows)


def test_a_reset_link_from_before_a_deactivation_stays_dead(client, admin, teacher):
    link = urlsplit(links.reset_link(teacher)).path
    assert client.get(link, follow=True).context["validlink"]
    people.deactivate(admin, teacher)
    people.reactivate(admin, teacher)
    assert not client.get(link, follow=True).context["validlink"]
    teacher.refresh_from_db()
    assert client.get(urlsplit(links.reset_link(teacher)).path, follow=True).context["validlink"]


def test_an_invitation_that_bounced_says_so(client, mail_server, delivered, admin):
    async def refuse(*_):
        return "554 5.1.1 No such mailbox"

    mail_server.stop()
    mail_server.handle_DATA = refuse
    mail_server.start()
    invitations.invite(admin, "nobody@example.edu", "teacher")
    delivered()
    client.force_login(admin)
    row = words(parse(client.get(reverse("accounts:people"))), "[aria-label=Invitations] tbody")
    assert "Not delivered" in row and "No such mailbox" in row


def test_the_sample_class_is_offered_beside_ones_own(client, scan, teacher):
    client.force_login(teacher)
    assert "Try the sample class" in texts(parse(client.get("/")), "button")
