from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView
from ninja import NinjaAPI
from ninja.operation import Operation

from webapp.api import errors
from webapp.api.auth import Token
from webapp.api.reference import Reference
from webapp.api.routes import (
    alike,
    archive,
    assignments,
    checks,
    correcting,
    courses,
    deciding,
    downloads,
    pairs,
    partners,
    search,
    submissions,
    tables,
    uploads,
)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by this."""
        return operation.view_func.__name__


api = Api(
    title="PlagCheck API",
    version="1",
    urls_namespace="api",
    auth=Token(),
    docs=Reference(),
)
errors.install(api)
_handing_in = (courses, assignments, uploads, submissions, correcting, tables, partners)
for module in (*_handing_in, checks, pairs, alike, archive, search, downloads, deciding):
    api.add_router("", module.router)


def _without_sign_in(pattern: URLPattern) -> URLPattern:
    """Ninja checks the token itself, and the documentation holds no data."""
    pattern.callback = login_not_required(csrf_exempt(never_cache(pattern.callback)))
    return pattern


app_name = "api"
_patterns = [
    path("", RedirectView.as_view(pattern_name="api:openapi-view"), name="api-root"),
    *api.urls[0],
    path("<path:rest>", errors.unknown_address, name="unknown"),
]
urlpatterns = [_without_sign_in(pattern) for pattern in _patterns if isinstance(pattern, URLPattern)]
