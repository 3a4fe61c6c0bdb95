from django.urls import include, path

handler500 = "webapp.failures.server_error"

urlpatterns = [
    path("accounts/", include("webapp.accounts.urls")),
    path("accounts/oidc/", include("webapp.accounts.sso_urls")),
    path("outbox/", include("webapp.mail.urls")),
    path("", include("webapp.courses.urls")),
    path("", include("webapp.scans.urls")),
    path("", include("webapp.scans.exports.urls")),
    path("review/", include("webapp.review.urls")),
    path("", include("webapp.archive.urls")),
    path("", include("webapp.privacy.urls")),
    path("api/", include("webapp.api.urls")),
]
