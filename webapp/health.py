"""`/healthz`, for load balancers and process managers."""

from collections.abc import Callable

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def healthz(get_response: View) -> View:
    """A middleware, because a probe comes by plain HTTP to a bare address, which later middleware turns away."""

    def answer(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return get_response(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        except Error:
            return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
        return HttpResponse("ok\n", content_type="text/plain")

    return answer
