from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from webapp.accounts.models import NAME_LENGTH, Invitation, Role, User

PASSWORD_HELP = _("At least 10 characters. A few unrelated words make a good one.")


def email_field(autocomplete: str) -> forms.EmailField:
    return forms.EmailField(label=_("Email"), max_length=254, widget=forms.EmailInput({"autocomplete": autocomplete}))


class SignInForm(auth_forms.AuthenticationForm):
    username = forms.CharField(
        label=_("Email"), widget=forms.EmailInput({"autocomplete": "username", "autofocus": True})
    )
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That email address and password don’t match an account."),
    }


class ResetForm(forms.Form):
    email = email_field("email")


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""
        self.fields["new_password2"].label = _("New password again")

    def save(self, commit: bool = True) -> User:
        user: User = super().save(commit=False)
        if commit:
            # Hashing is slow, and saving every field could undo a deactivation made meanwhile.
            user.save(update_fields=["password"])
        return user


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    pass


class AcceptForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"), max_length=NAME_LENGTH, widget=forms.TextInput({"autocomplete": "name"})
    )
    email = email_field("username")
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=PASSWORD_HELP,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    password_again = forms.CharField(
        label=_("Password again"), strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def __init__(self, invitation: Invitation, data: Any) -> None:
        super().__init__(data, initial={"email": invitation.email})
        self.fields["email"].disabled = bool(invitation.email)

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(email=self.cleaned_data.get("email", "")))
        return password

    def clean_password_again(self) -> str:
        again: str = self.cleaned_data["password_again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError(_("The two passwords differ."))
        return again


class InviteForm(forms.Form):
    email = email_field("off")
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)


class ProfileForm(forms.ModelForm[User]):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("The same as my browser")), *settings.LANGUAGES],
        required=False,
        help_text=_("For pages, emails and PDFs. Languages other than English were translated by a language model."),
    )

    class Meta:
        model = User
        fields = ["name", "language", "email_reports", "email_referrals", "email_digest"]
        labels = {
            "name": _("Name"),
            "email_reports": _("Email me when a check in one of my courses ends, or a referral there has an outcome"),
            "email_referrals": _("Email me when a pair is referred for review"),
            "email_digest": _("Email me a weekly digest"),
        }

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data, instance=user)
        if not user.can_review:
            del self.fields["email_referrals"]
        if not user.is_admin:
            del self.fields["email_digest"]


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=100)


class SearchForm(forms.Form):
    q = forms.CharField(required=False)
