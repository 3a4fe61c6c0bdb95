"""The pages that strangers can reach: sign-in, invitations and forgotten passwords."""

from collections.abc import Callable
from typing import Any

from allauth.socialaccount.providers.openid_connect import views as oidc
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from requests import RequestException

from webapp.accounts import attempts, forms, invitations, links, passwords, sso
from webapp.accounts.models import User
from webapp.accounts.views.common import too_many_attempts
from webapp.audit import log as audit


class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = forms.SignInForm
    next_page = "/"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.limits = attempts.password_limits(request, request.POST.get("username", ""))
        return super().post(request, *args, **kwargs) if attempts.spend(self.limits) else too_many_attempts(request)

    def form_valid(self, form: Any) -> HttpResponse:
        attempts.refund(self.limits)
        return super().form_valid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(has_accounts=User.objects.exists(), sso_name=sso.name(), **kwargs)


@login_not_required
@require_POST
def start_sso(request: HttpRequest, provider_id: str) -> Any:
    return _through_allauth(oidc.login, request, provider_id)


@login_not_required
def finish_sso(request: HttpRequest, provider_id: str) -> Any:
    return _through_allauth(oidc.callback, request, provider_id)


def _through_allauth(view: Callable[[HttpRequest, str], Any], request: HttpRequest, provider_id: str) -> Any:
    try:
        return view(request, provider_id)
    except (RequestException, KeyError):  # allauth takes it for granted that the provider's answers are whole
        sso.refuse(request, sso.UNREACHABLE)


@login_not_required
@never_cache
def accept(request: HttpRequest, token: str) -> HttpResponse:
    invitation = links.invitation_for(token)
    if invitation is None:
        return render(request, "accounts/dead_invitation.html", status=404)
    form = forms.AcceptForm(invitation, request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        try:
            user = invitations.accept(invitation, name=given["name"], email=given["email"], password=given["password"])
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            auth.login(request, user)
            return redirect("/")
    return render(request, "accounts/accept.html", {"form": form, "invitation": invitation, "sso_name": sso.name()})


@login_not_required
def password_reset(request: HttpRequest) -> HttpResponse:
    form = forms.ResetForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/password_reset.html", {"form": form})
    if not attempts.spend(attempts.reset_limits(request, form.cleaned_data["email"])):
        return too_many_attempts(request)
    passwords.request_reset(form.cleaned_data["email"])
    return redirect("accounts:password_reset_sent")


@login_not_required
def password_reset_sent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/password_reset_sent.html", {"mail_server": bool(settings.EMAIL_URL)})


class SetNewPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/password_reset_confirm.html"
    form_class = forms.NewPasswordForm
    token_generator = links.reset_tokens
    post_reset_login = True
    success_url = "/"

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def form_valid(self, form: Any) -> HttpResponse:
        audit.record(form.user, audit.Action.ACCESS, form.user, change="password reset")
        messages.success(self.request, gettext("Your password is changed."))
        return super().form_valid(form)
