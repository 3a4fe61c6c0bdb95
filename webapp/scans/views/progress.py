from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from webapp.accounts.roles import signed_in
from webapp.audit.log import Action
from webapp.courses import access
from webapp.courses.changes import changed
from webapp.scans.progress import checks_of


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    """Polled while a check runs. When there is news, the page decides whether it can reload without disturbing."""
    checks = checks_of(access.get_assignment(request.user, pk))
    news = request.GET.get("seen", checks.stamp) != checks.stamp
    if not news and request.GET.get("at") == checks.position:
        return HttpResponse(status=204)
    return render(request, "scans/progress.html", {"checks": checks, "news": news})


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    assignment = access.get_assignment(request.user, pk)
    changed(assignment, signed_in(request), Action.RETRY)
    return redirect(assignment)
