import pytest
from django.test import Client
from django.urls import reverse

from webapp.accounts import invitations, tokens
from webapp.accounts.models import ApiToken, Invitation, User


def act(client, action, person, **fields):
    return client.post(reverse(f"accounts:{action}", args=[person.pk]), fields, follow=True)


@pytest.mark.parametrize("who", ["teacher", "reviewer"])
def test_only_an_admin_manages_people(client, request, who):
    user = request.getfixturevalue(who)
    client.force_login(user)
    assert client.post(reverse("accounts:people"), {"email": "a@example.edu", "role": "admin"}).status_code == 404
    for action in ("change_role", "deactivate", "reactivate"):
        assert act(client, action, user, role="admin").status_code == 404
    client.post(reverse("accounts:profile"), {"name": "Boss", "role": "admin"})
    assert User.objects.values_list("name", "role").get() == ("Boss", who)


def test_a_role_is_changed_only_to_a_real_one(client, admin, teacher):
    client.force_login(admin)
    act(client, "change_role", teacher, role="reviewer")
    assert "Choose teacher" in act(client, "change_role", teacher, role="emperor").text
    teacher.refresh_from_db()
    assert teacher.can_review and not teacher.is_admin


def test_deactivating_ends_sessions_and_tokens_for_good(client, admin, teacher):
    used, idle = Client(), Client()
    used.force_login(teacher)
    idle.force_login(teacher)
    secret = tokens.create_token(teacher, "script")
    client.force_login(admin)

    act(client, "deactivate", teacher)
    assert used.get(reverse("accounts:profile")).status_code == 302

    act(client, "reactivate", teacher)
    assert User.objects.get(pk=teacher.pk).is_active
    assert idle.get(reverse("accounts:profile")).status_code == 302
    assert tokens.authenticate_token(secret) is None


@pytest.mark.parametrize("action", ["change_role", "deactivate"])
def test_the_last_active_admin_stays(client, admin, action):
    other = User.objects.create_user("other@example.edu", role="admin", is_active=False)
    invitations.invite(admin, "spare@example.edu", "admin")
    client.force_login(admin)
    assert "is the only admin" in act(client, action, admin, role="teacher").text

    act(client, "reactivate", other)
    assert act(client, action, admin, role="teacher").status_code == 200
    assert list(User.objects.filter(role="admin", is_active=True)) == [other]
    assert not Invitation.objects.exists()


def test_people_are_found_by_name_or_address_and_shown_as_text(client, admin, teacher):
    User.objects.create_user("odd@example.edu", name="<b>Odd</b>")
    client.force_login(admin)
    response = client.get(reverse("accounts:people"), {"q": "ODD@"})
    assert [person.email for person in response.context["page"]] == ["odd@example.edu"]
    assert "<b>Odd" not in response.text


def test_a_person_is_offered_only_the_emails_of_their_role(client, teacher):
    client.force_login(teacher)
    client.post(reverse("accounts:profile"), {"name": "Tess"})
    teacher.refresh_from_db()
    assert (teacher.email_reports, teacher.email_referrals, teacher.email_digest) == (False, True, True)


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(client, teacher, admin):
    client.force_login(teacher)
    secret = client.post(reverse("accounts:tokens"), {"name": "Gradebook"}).context["secret"]
    assert secret not in client.get(reverse("accounts:tokens")).text
    assert secret[-20:] not in str(ApiToken.objects.values().get())
    assert tokens.authenticate_token(secret) == teacher

    token = ApiToken.objects.get()
    assert token.last_used_at
    assert [tokens.authenticate_token(wrong) for wrong in ("", secret[:-1], token.digest)] == [None] * 3

    other = Client()
    other.force_login(admin)
    assert act(other, "revoke_token", token).status_code == 404
    act(client, "revoke_token", token)
    assert tokens.authenticate_token(secret) is None
