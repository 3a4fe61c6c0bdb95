"""People, the invitations that create them, their API tokens, and counts of sign-in attempts."""

import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

NAME_LENGTH = 150


class Role(models.TextChoices):
    TEACHER = "teacher", _("Teacher")
    REVIEWER = "reviewer", _("Reviewer")
    ADMIN = "admin", _("Admin")


def normal_email(email: str) -> str:
    """The form in which addresses are stored, so that letter case never makes two people of one."""
    return email.strip().lower()


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=normal_email(username or ""))

    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email, **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, email: str, password: str | None = None) -> "User":
        """What Django's `createsuperuser` command calls."""
        return self.create_user(email, password, role=Role.ADMIN)


class User(AbstractBaseUser):
    email = models.EmailField(unique=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.TEACHER)
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    # Raised to end every session of this person, for good: reactivating them revives none.
    session_generation = models.PositiveIntegerField(default=0)

    language = models.CharField(max_length=20, blank=True, default="")  # empty: the browser's
    browser_language = models.CharField(max_length=20, blank=True, default="")  # at the last sign-in, for emails

    email_reports = models.BooleanField(default=True)
    email_referrals = models.BooleanField(default=True)
    email_digest = models.BooleanField(default=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    class Meta:
        ordering = ["name", "email"]

    def __str__(self) -> str:
        return self.name or self.email

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = normal_email(self.email)
        super().save(*args, **kwargs)

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def can_review(self) -> bool:
        return self.role in (Role.REVIEWER, Role.ADMIN)

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        signed = f"{self.password}:{self.session_generation}"
        return salted_hmac(__name__, signed, secret=secret, algorithm="sha256").hexdigest()


class Invitation(models.Model):
    """The right to create one account. The first admin's has no email: whoever holds its link names themselves."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    email = models.EmailField(blank=True, unique=True)
    role = models.CharField(max_length=10, choices=Role)
    invited_by = models.ForeignKey(User, null=True, on_delete=models.CASCADE, related_name="invitations")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["email"]

    def __str__(self) -> str:
        return f"invitation {self.pk}"

    @property
    def expired(self) -> bool:
        return self.expires_at <= timezone.now()


class Invitee(models.Model):
    """An address that was once invited. It outlasts the invitation, so that the audit log can say who that was."""

    email = models.EmailField(unique=True)

    def __str__(self) -> str:
        return self.email


class ApiToken(models.Model):
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="The token's last characters, by which its owner knows it.")
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name


class AttemptCount(models.Model):
    """Attempts by one address or at one account. In the database, so that every process sees the same count."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} attempts"
