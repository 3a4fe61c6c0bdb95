"""Each person's own emails, which is where they are read when there is no mail server."""

from django.conf import settings
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from webapp.mail.kinds import readable_by, write

PAGE_SIZE = 25


def outbox(request: HttpRequest) -> HttpResponse:
    emails = readable_by(request.user).prefetch_related("about__course")
    page = Paginator(emails, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "mail/outbox.html", {"page": page, "mail_server": bool(settings.EMAIL_URL)})


def email(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(readable_by(request.user), pk=pk)
    letter = write(found, request)
    if letter is None:
        raise Http404
    return render(request, "mail/email.html", {"email": found, "letter": letter})
