"""A person's own account: name, language, emails, password and API tokens."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from webapp.accounts import attempts, forms, sso, tokens
from webapp.accounts.roles import signed_in
from webapp.accounts.views.common import too_many_attempts
from webapp.audit import log as audit


def profile(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = forms.ProfileForm(user, request.POST or None)
    if form.is_valid():
        # Only these fields, or the save could undo what an admin changed a moment ago.
        user.save(update_fields=list(form.fields))
        with translation.override(user.language or translation.get_language_from_request(request)):
            messages.success(request, gettext("Saved."))
        return redirect("accounts:profile")
    context = {
        "form": form,
        "sso_name": sso.name(),
        "sso_linked": sso.identities().filter(user=user).exists(),
    }
    return render(request, "accounts/profile.html", context)


def password_change(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = forms.ChangePasswordForm(user, request.POST or None)
    limits = attempts.password_limits(request, user.email)
    if form.is_bound and not attempts.spend(limits):
        return too_many_attempts(request)
    if not form.is_valid():
        return render(request, "accounts/password_change.html", {"form": form})
    attempts.refund(limits)
    form.save()
    auth.update_session_auth_hash(request, user)
    audit.record(user, audit.Action.ACCESS, user, change="password changed")
    messages.success(request, gettext("Your password is changed, and you are signed out everywhere else."))
    return redirect("accounts:profile")


@never_cache
def api_tokens(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form, secret = forms.TokenForm(request.POST or None), ""
    if form.is_valid():
        # Shown in this very response: carrying it over a redirect would store it in the session.
        form, secret = forms.TokenForm(), tokens.create_token(user, form.cleaned_data["name"])
    return render(request, "accounts/tokens.html", {"form": form, "secret": secret, "tokens": user.api_tokens.all()})


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    tokens.revoke_token(get_object_or_404(signed_in(request).api_tokens, pk=pk))
    messages.success(request, gettext("The token no longer works."))
    return redirect("accounts:tokens")
