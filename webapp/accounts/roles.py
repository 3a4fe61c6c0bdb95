"""View decorators for pages that need a role. Anyone else gets 404, as for a course that is not theirs."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from webapp.accounts.models import User

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def signed_in(request: HttpRequest) -> User:
    """The person making the request; the login middleware has already turned strangers away."""
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def admin_required(view: View) -> View:
    return _only_if(lambda user: user.is_admin, view)


def reviewer_required(view: View) -> View:
    return _only_if(lambda user: user.can_review, view)


def _only_if(allowed: Callable[[User], bool], view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not allowed(signed_in(request)):
            raise Http404
        return view(request, *args, **kwargs)

    return cast(View, guarded)
