from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from webapp.courses.hiding import SESSION_KEY


@require_POST
def hide_names(request: HttpRequest) -> HttpResponse:
    request.session[SESSION_KEY] = request.POST.get("hide") == "yes"
    back = request.POST.get("next", "")
    if not back.startswith("/") or not url_has_allowed_host_and_scheme(back, None):
        return redirect("/")
    return HttpResponseRedirect(back, preserve_request="again" in request.POST)
