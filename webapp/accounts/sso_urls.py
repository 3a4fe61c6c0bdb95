"""Apart from the other account URLs, because allauth looks these names up outside any namespace."""

from django.urls import path

from webapp.accounts.views import signing_in

urlpatterns = [
    path("<slug:provider_id>/", signing_in.start_sso, name="openid_connect_login"),
    path("<slug:provider_id>/callback/", signing_in.finish_sso, name="openid_connect_callback"),
]
