from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from tests.support import checks
from webapp.accounts import emails, people
from webapp.jobs import registry, workers
from webapp.mail import outbox
from webapp.mail.models import Email
from webapp.mail.outbox import SENDER
from webapp.scans import notify


def time_passes():
    Email.objects.update(due_at=timezone.now())


def answer_once(server, reply):
    """Have the server answer the next message with `reply`."""

    async def handle_DATA(*_):
        del server.handle_DATA
        return reply

    server.handle_DATA = handle_DATA
    server.stop()
    server.start()


def test_a_mail_server_that_is_down_delays_the_email_and_not_the_check(mail_server, delivered, assignment):
    mail_server.stop()
    checks.add_work(assignment, checks.class_texts())
    assert checks.check(assignment).state == "done"
    for _ in range(40):
        time_passes()
        outbox.send_due()
    email = outbox.troubled().get()
    assert email.status == "waiting"
    assert timezone.now() < email.due_at <= timezone.now() + outbox.LONGEST_DELAY

    mail_server.start()
    assert delivered() == []
    time_passes()
    assert len(delivered()) == 1
    assert not outbox.troubled()


@pytest.mark.parametrize(("reply", "status"), [("451 Try later", "waiting"), ("554 Not wanted", "failed")])
def test_a_refusal_is_shown_and_can_be_retried(mail_server, delivered, teacher, reply, status):
    answer_once(mail_server, reply)
    emails.password_reset(teacher)
    assert delivered() == []
    email = outbox.troubled().get()
    assert (email.status, email.error) == (status, f"The mail server answered: {reply}")

    mail_server.stop()
    mail_server.start()
    outbox.retry(email)
    assert len(delivered()) == 1
    outbox.retry(email)
    assert delivered() == []


def test_many_workers_given_the_same_task_send_each_email_once(transactional_db, mail_server, teacher):
    for _ in range(5):
        emails.password_reset(teacher)

    def work(_):
        outbox.send_due()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(8)))
    ids = [message["Message-ID"] for message in mail_server.messages]
    assert len(ids) == len(set(ids)) == 5


def test_new_mail_is_sent_before_the_next_turn(
    monkeypatch, mail_server, teacher, settings, django_capture_on_commit_callbacks
):
    only = {SENDER: replace(registry.periodic()[SENDER], seconds=3600)}
    monkeypatch.setattr(registry, "periodic", lambda: only)
    workers.schedule()
    checks.run_jobs()
    with django_capture_on_commit_callbacks(execute=True):
        emails.password_reset(teacher)
    checks.run_jobs()
    assert len(mail_server.messages) == 1


def test_an_email_whose_worker_died_is_sent_when_its_lease_ends(delivered, teacher):
    emails.password_reset(teacher)
    Email.objects.update(attempts=1, due_at=timezone.now() + outbox.LEASE)
    assert delivered() == []
    time_passes()
    assert len(delivered()) == 1


def test_an_email_that_cannot_be_written_does_not_hold_up_the_rest(delivered, teacher, admin):
    Email.objects.create(kind="digest", user=admin, address=admin.email)
    emails.password_reset(teacher)
    assert [message["To"] for message in delivered()] == [teacher.email]
    assert outbox.troubled().get().status == "failed"


def test_news_that_is_rolled_back_is_not_sent(delivered, teacher):
    with transaction.atomic():
        emails.password_reset(teacher)
        transaction.set_rollback(True)
    assert delivered() == []


def test_access_is_checked_again_at_sending(delivered, scan, teacher, colleague, admin):
    delivered()
    Email.objects.all().delete()
    scan.assignment.course.teachers.add(admin)
    notify.check_ended(scan)
    scan.assignment.course.teachers.remove(colleague)
    people.deactivate(admin, teacher)
    assert [message["To"] for message in delivered()] == [admin.email]


def test_old_emails_are_forgotten_unless_they_are_still_owed(mail_server, teacher):
    emails.password_reset(teacher)
    outbox.send_due()
    emails.password_reset(teacher)
    Email.objects.update(created_at=timezone.now() - outbox.KEPT_FOR - timedelta(days=1))
    outbox.prune()
    assert Email.objects.get().status == "waiting"


def test_with_no_mail_server_each_person_reads_only_their_own(client, scan, teacher, admin):
    email = Email.objects.get()
    url = reverse("mail:email", args=[email.pk])
    assert email.status == "kept"

    client.force_login(admin)
    assert url not in client.get(reverse("mail:outbox")).text
    assert client.get(url).status_code == 404

    client.force_login(teacher)
    assert url in client.get(reverse("mail:outbox")).text
    assert "worth a look" in client.get(url).text

    scan.assignment.course.teachers.remove(teacher)
    assert "Essay 1" not in client.get(reverse("mail:outbox")).text
    assert client.get(url).status_code == 404


def test_no_page_shows_a_reset_email(client, mail_server, teacher):
    emails.password_reset(teacher)
    client.force_login(teacher)
    assert not client.get(reverse("mail:outbox")).context["page"]
    assert client.get(reverse("mail:email", args=[Email.objects.get().pk])).status_code == 404
