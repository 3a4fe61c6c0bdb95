import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.support.checks import PASSWORD
from webapp.accounts import attempts, people
from webapp.accounts.models import AttemptCount
from webapp.mail.models import Email

NEW = "quiet harbour lantern"
SIGN_IN = reverse("accounts:sign_in")


def sign_in(client, email, password=PASSWORD, address="127.0.0.1", **fields):
    return client.post(SIGN_IN, {"username": email, "password": password, **fields}, REMOTE_ADDR=address)


def is_signed_in(client):
    return client.get(reverse("accounts:profile")).status_code == 200


def reset_link(client, email, capsys):
    response = client.post(reverse("accounts:password_reset"), {"email": email}, follow=True)
    assert "/accounts/reset/M" not in response.text
    return re.search(r"http\S+", capsys.readouterr().out)


def test_a_stranger_is_sent_to_sign_in(client, teacher):
    response = client.get("/", follow=True)
    assert response.redirect_chain == [(f"{SIGN_IN}?next=/", 302)]
    assert 'type="password"' in response.text


def test_sign_in_ignores_the_case_of_the_address_and_sign_out_ends_it(client, teacher):
    assert sign_in(client, f" {teacher.email.upper()} ").url == "/"
    assert client.get(reverse("accounts:sign_out")).status_code == 405
    assert is_signed_in(client)
    client.post(reverse("accounts:sign_out"))
    assert not is_signed_in(client)


@pytest.mark.parametrize(("wanted", "reached"), [("/outbox/", "/outbox/"), ("//elsewhere.invalid/", "/")])
def test_sign_in_goes_on_only_to_a_page_of_this_site(client, teacher, wanted, reached):
    assert sign_in(client, teacher.email, next=wanted).url == reached


def test_a_refusal_does_not_say_whether_the_account_exists(client, teacher, stranger, admin):
    people.deactivate(admin, stranger)
    tries = [(teacher.email, "wrong"), ("nobody@example.edu", PASSWORD), (stranger.email, PASSWORD)]
    errors = {sign_in(client, *given).context["form"].non_field_errors()[0] for given in tries}
    assert errors == {"That email address and password don’t match an account."}


def test_ten_wrong_passwords_pause_that_client_but_not_the_owner_elsewhere(client, teacher):
    assert [sign_in(client, teacher.email, "wrong").status_code for _ in range(60)] == [200] * 10 + [429] * 50
    assert sign_in(client, teacher.email.upper()).status_code == 429
    assert sign_in(Client(), teacher.email, address="127.0.0.2").status_code == 302

    AttemptCount.objects.update(expires_at=timezone.now())
    assert sign_in(client, teacher.email).status_code == 302


def test_wrong_passwords_from_many_addresses_pause_the_account(client, teacher):
    answers = [sign_in(client, teacher.email, "wrong", f"127.0.1.{n}").status_code for n in range(51)]
    assert answers == [200] * 50 + [429]


def test_right_passwords_are_not_counted(teacher):
    assert {sign_in(Client(), teacher.email).status_code for _ in range(12)} == {302}


def test_attempts_on_separate_connections_share_one_count(transactional_db):
    def attempt(_):
        try:
            return attempts.spend([attempts.Limit("shared", 5)])
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(attempt, range(18))) == 5


def test_changing_the_password_needs_the_old_one_and_ends_other_sessions(client, teacher):
    elsewhere = Client()
    for each in (client, elsewhere):
        sign_in(each, teacher.email)
    url, new = reverse("accounts:password_change"), {"new_password1": NEW, "new_password2": NEW}

    assert "old_password" in client.post(url, new | {"old_password": "wrong"}).context["form"].errors
    client.post(url, new | {"old_password": PASSWORD})

    assert is_signed_in(client)
    assert not is_signed_in(elsewhere)
    assert sign_in(elsewhere, teacher.email, NEW).status_code == 302


def test_with_no_mail_server_a_reset_link_goes_to_the_console_and_works_once(client, teacher, capsys, settings):
    link = reset_link(client, teacher.email.upper(), capsys)[0]
    assert link.startswith(settings.SITE_URL)
    assert not Email.objects.exists()

    client.post(client.get(link).url, {"new_password1": NEW, "new_password2": NEW})

    assert is_signed_in(client)
    assert sign_in(Client(), teacher.email, NEW).status_code == 302
    assert "no longer works" in Client().get(link).text


def test_a_reset_does_nothing_for_a_stranger_or_a_deactivated_person(client, teacher, admin, capsys):
    earlier = reset_link(client, teacher.email, capsys)[0]
    people.deactivate(admin, teacher)
    assert reset_link(client, teacher.email, capsys) is None
    assert reset_link(client, "nobody@example.edu", capsys) is None
    assert "no longer works" in client.get(earlier).text


@pytest.mark.parametrize("email", ["teacher@example.edu", "nobody@example.edu"])
def test_reset_requests_are_limited_alike_for_any_address(client, teacher, email):
    answers = [client.post(reverse("accounts:password_reset"), {"email": email}).status_code for _ in range(4)]
    assert answers == [302, 302, 302, 429]
