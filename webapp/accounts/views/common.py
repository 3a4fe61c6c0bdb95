from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from webapp.accounts import attempts


def too_many_attempts(request: HttpRequest) -> HttpResponse:
    response = render(request, "accounts/too_many.html", {"minutes": attempts.WINDOW_MINUTES}, status=429)
    response["Retry-After"] = attempts.WINDOW_MINUTES * 60
    return response
