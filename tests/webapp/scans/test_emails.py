"""What the emails about a check say, as they arrive at a real SMTP server."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from tests.support import checks
from tests.support.mail import html, text
from webapp.accounts.models import User
from webapp.mail import message as messages
from webapp.mail.models import Email
from webapp.privacy import erasure
from webapp.scans import notify


@pytest.fixture
def untidy_class(assignment):
    """The usual class, with a blank essay and an unreadable second file."""
    work = checks.add_work(assignment, checks.class_texts() | {"Bea Blank": "Sorry."})
    work["Student 8"].documents.create(name="holiday.pages", state="unread", reason="holiday.pages is damaged.")
    return work


def name_students(course):
    course.names_in_emails = True
    course.save()


def test_a_finished_check_is_told_once_to_each_teacher_who_wants_it(delivered, colleague, stranger, scan, teacher):
    quiet = User.objects.create_user("quiet@example.edu", email_reports=False)
    scan.assignment.course.teachers.add(quiet)
    notify.check_ended(scan)
    assert sorted(message["To"] for message in delivered()) == [colleague.email, teacher.email]


def test_it_counts_the_files_that_became_nobodys_submission(delivered, untidy_class, assignment):
    assignment.uploads.create(state="done", left_out=[["section b.xlsx", "It is damaged."]])
    checks.check(assignment)
    [message] = delivered()
    assert "1 uploaded file left out" in text(message)
    assert "section b" not in text(message)


def test_by_default_it_has_figures_and_links_but_no_names_or_text(delivered, untidy_class, assignment, settings):
    scan = checks.check(assignment)
    [message] = delivered()

    assert message["Subject"] == "Essay 1: 4 pairs worth a look, 1 not compared"
    assert "8 compared 1 not compared 4 pairs flagged 1 group" in text(message)
    top = scan.pairs.get(rank=1)
    for body in (text(message), html(message)):
        assert "1 submission too short to compare" in body
        assert "1 unreadable file in work that was otherwise compared" in body
        assert "paraphrase" in body.lower()
        assert f"cosine {top.cosine:.2f}" in body
        assert settings.SITE_URL + top.get_absolute_url() in body
        assert not re.search(r"Student \d|Bea|holiday", body)
        assert not any(term["term"] in body for term in top.top_terms)
    assert not list(message.iter_attachments())


def test_the_course_setting_adds_names_and_the_pdf(delivered, untidy_class, assignment):
    name_students(assignment.course)
    checks.check(assignment)
    [message] = delivered()
    assert re.search(r"Student [12] and Student [12]", text(message))
    assert "Bea Blank" in text(message)
    assert "Student 8: holiday.pages" in text(message)
    [pdf] = message.iter_attachments()
    assert pdf.get_content().startswith(b"%PDF")


def test_a_pdf_that_is_too_large_is_left_out_with_a_note(delivered, assignment, untidy_class, monkeypatch):
    monkeypatch.setattr(messages, "LARGEST_ATTACHMENT", 100)
    name_students(assignment.course)
    checks.check(assignment)
    [message] = delivered()
    assert "too large to attach" in text(message)
    assert not list(message.iter_attachments())


@pytest.mark.parametrize(("size", "headline"), [(0, "too little"), (1, "too little"), (2, "no pairs flagged")])
def test_a_tiny_class_is_not_given_a_false_all_clear(delivered, assignment, size, headline):
    checks.add_work(assignment, {f"Student {n}": checks.essay(n) for n in range(size)})
    checks.check(assignment)
    assert headline in delivered()[0]["Subject"]


def test_a_failed_check_says_why(delivered, assignment):
    notify.check_ended(assignment.scans.create(state="failed", error="The disk is full."))
    [message] = delivered()
    assert message["Subject"] == "Essay 1: the check failed"
    assert "The disk is full." in text(message)


def test_a_check_that_was_replaced_says_so(client, scan, teacher):
    checks.check(scan.assignment)
    client.force_login(teacher)
    assert (
        "A newer check has replaced"
        in client.get(reverse("mail:email", args=[notify.emails_about(scan).get().pk])).text
    )


def test_an_erased_student_is_gone_from_the_outbox(client, untidy_class, assignment, teacher, admin):
    name_students(assignment.course)
    url = reverse("mail:email", args=[notify.emails_about(checks.check(assignment)).get().pk])
    client.force_login(teacher)
    assert "Student 1" in client.get(url).text

    erasure.erase_student(admin, untidy_class["Student 1"].students.get())

    assert "Student 1" not in client.get(url).text
    assert "Student" not in str(list(Email.objects.values()))


def test_names_stay_text_in_headers_and_html(delivered, assignment, teacher):
    assignment.name = "Ünï <i>R&D</i>\r\nBcc: other@example.edu\u2028X-Extra: 1"
    assignment.save()
    checks.check(assignment)
    [message] = delivered()
    assert message["Subject"].strip().startswith("Ünï <i>R&D</i> Bcc: other@example.edu X-Extra: 1")
    assert (message["To"], message["Bcc"], message["X-Extra"]) == (teacher.email, None, None)
    assert "<i>R&D</i>" in text(message)
    assert "&lt;i&gt;R&amp;D" in html(message)


def test_email_me_this_report_goes_to_the_asker_alone(client, delivered, scan, colleague, stranger):
    delivered()
    User.objects.update(email_reports=False)
    url = reverse("scans:email_report", args=[scan.pk])
    client.force_login(stranger)
    assert client.post(url).status_code == 404
    client.force_login(colleague)
    assert client.post(url).url == scan.get_absolute_url()
    assert [message["To"] for message in delivered()] == [colleague.email]


def test_an_email_read_on_the_site_hides_names_with_the_rest(client, teacher, untidy_class, assignment):
    name_students(assignment.course)
    checks.check(assignment)
    client.force_login(teacher)
    address = reverse("mail:email", args=[Email.objects.get(user=teacher).pk])
    assert "Student 1" in client.get(address).text
    session = client.session
    session["hide_names"] = True
    session.save()
    page = client.get(address).text
    assert "Pair 1" in page and not [each for each in assignment.submissions.all() if each.name in page]


def test_an_old_check_takes_its_emails_with_it(scan):
    later = checks.check(scan.assignment)
    scan.delete()
    assert list(Email.objects.all()) == [notify.emails_about(later).get()]


@pytest.mark.parametrize(
    "stored",
    [
        "Paraphrase was not checked: the model does not know this class's language.",
        "Paraphrase was not checked: the model does not know Welsh.",
        "Paraphrase was not checked. The model folder models has no tokenizer.json.",
        "The template Paraphrase exercise was not used.",
    ],
)
def test_it_says_once_that_paraphrase_was_not_checked_also_of_an_old_check(delivered, scan, stored):
    scan.assignment.scans.update(notices=[stored])
    import_module("webapp.scans.migrations.0008_notice_codes").to_codes(apps, None)
    [message] = delivered()
    body = " ".join(text(message).split())
    assert stored in body and body.count("Paraphrase was not checked") == 1
