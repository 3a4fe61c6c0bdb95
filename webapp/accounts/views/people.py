"""The admin's page of people and invitations."""

from collections.abc import Callable
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from webapp.accounts import emails, invitations, people
from webapp.accounts.forms import InviteForm, SearchForm
from webapp.accounts.links import invitation_link
from webapp.accounts.models import Invitation, Role, User
from webapp.accounts.roles import admin_required, signed_in

PAGE_SIZE = 50
JUST_INVITED = "just_invited"


@admin_required
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    form = InviteForm(request.POST or None)
    if form.is_valid():
        try:
            invitation = invitations.invite(signed_in(request), **form.cleaned_data)
        except ValidationError as refusal:
            form.add_error("email", refusal)
        else:
            if settings.EMAIL_URL:
                messages.success(
                    request, gettext("An invitation is on its way to %(email)s.") % {"email": invitation.email}
                )
            else:
                request.session[JUST_INVITED] = str(invitation.pk)
            return redirect("accounts:people")

    search = SearchForm(request.GET)
    query = search.cleaned_data["q"] if search.is_valid() else ""
    found = User.objects.filter(Q(name__icontains=query) | Q(email__icontains=query))
    just_invited = Invitation.objects.filter(pk=request.session.pop(JUST_INVITED, None)).first()
    undelivered = emails.undelivered()
    context = {
        "form": form,
        "query": query,
        "page": Paginator(found.order_by("-is_active", "name", "email"), PAGE_SIZE).get_page(request.GET.get("page")),
        "roles": Role.choices,
        "invitations": [(each, undelivered.get(each.email)) for each in Invitation.objects.exclude(email="")],
        "just_invited": just_invited,
        "link": just_invited and invitation_link(just_invited),
    }
    return render(request, "accounts/people.html", context)


@admin_required
@require_POST
def change_role(request: HttpRequest, pk: int) -> HttpResponse:
    role = request.POST.get("role", "")
    results: dict[str, str] = {
        Role.TEACHER: gettext("%(name)s now has the teacher role."),
        Role.REVIEWER: gettext("%(name)s now has the reviewer role."),
        Role.ADMIN: gettext("%(name)s now has the admin role."),
    }
    return _change(request, pk, lambda admin, person: people.change_role(admin, person, role), results.get(role, ""))


@admin_required
@require_POST
def deactivate(request: HttpRequest, pk: int) -> HttpResponse:
    return _change(request, pk, people.deactivate, gettext("%(name)s is signed out and can no longer sign in."))


@admin_required
@require_POST
def reactivate(request: HttpRequest, pk: int) -> HttpResponse:
    return _change(request, pk, people.reactivate, gettext("%(name)s can sign in again."))


@admin_required
@require_POST
def cancel_invitation(request: HttpRequest, pk: UUID) -> HttpResponse:
    invitations.cancel(signed_in(request), get_object_or_404(Invitation, pk=pk))
    messages.success(request, gettext("The invitation no longer works."))
    return redirect("accounts:people")


def _change(request: HttpRequest, pk: int, change: Callable[[User, User], None], result: str) -> HttpResponse:
    admin, person = signed_in(request), get_object_or_404(User, pk=pk)
    try:
        change(admin, person)
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    else:
        messages.success(request, result % {"name": person})
    admin.refresh_from_db()
    return redirect("accounts:people" if admin.is_admin else "/")
