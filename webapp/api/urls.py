from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView
from ninja import NinjaAPI, Swagger
from ninja.operation import Operation

from webapp.api import errors
from webapp.api.auth import Token
from webapp.api.routes import assignments, checks, courses, deciding, downloads, pairs, submissions, uploads

DESCRIPTION = """
Create an assignment, upload its work, follow the check, then fetch the pairs that are worth a look.

Make a token under [Your account, API tokens](/accounts/tokens/), and paste it under **Authorize**. It acts as you: it
sees what you see, and what it does is in the audit log under your name.
"""


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by this."""
        return operation.view_func.__name__


api = Api(
    title="PlagCheck API",
    version="1",
    description=DESCRIPTION.strip(),
    urls_namespace="api",
    auth=Token(),
    docs=Swagger({"validatorUrl": None, "defaultModelsExpandDepth": -1}),  # the validator is another site's
)
errors.install(api)
for module in (courses, assignments, uploads, submissions, checks, pairs, downloads, deciding):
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
