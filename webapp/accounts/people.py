"""What an admin can do to an account. The site always keeps an active admin."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext

from webapp.accounts import sso
from webapp.accounts.models import Role, User
from webapp.accounts.signals import stopped_reviewing
from webapp.audit import log as audit


@transaction.atomic
def change_role(admin: User, person: User, role: str) -> None:
    if role not in Role.values:
        raise ValidationError(gettext("Choose teacher, reviewer or admin."))
    if role != Role.ADMIN:
        _step_down(person)
    User.objects.filter(pk=person.pk).update(role=role)
    if role == Role.TEACHER:
        stopped_reviewing.send(User, admin=admin, person=person)
    audit.record(admin, audit.Action.ACCESS, person, change="role changed", role=Role(role).value)


@transaction.atomic
def deactivate(admin: User, person: User) -> None:
    """End the person's sessions, API tokens and single sign-on connection. Their courses and decisions stay."""
    _step_down(person)
    User.objects.filter(pk=person.pk).update(is_active=False, session_generation=F("session_generation") + 1)
    stopped_reviewing.send(User, admin=admin, person=person)
    person.api_tokens.all().delete()
    sso.identities().filter(user=person).delete()
    audit.record(admin, audit.Action.ACCESS, person, change="deactivated")


@transaction.atomic
def reactivate(admin: User, person: User) -> None:
    User.objects.filter(pk=person.pk).update(is_active=True)
    audit.record(admin, audit.Action.ACCESS, person, change="reactivated")


def _step_down(person: User) -> None:
    # Locking every admin keeps two of them from removing each other at the same moment.
    admins = User.objects.select_for_update().filter(role=Role.ADMIN, is_active=True).order_by("pk")
    if list(admins) == [person]:
        raise ValidationError(
            gettext("%(name)s is the only admin. Make somebody else an admin first.") % {"name": person}
        )
    # They may still hold the links, which would let them back in under another name.
    person.invitations.all().delete()
