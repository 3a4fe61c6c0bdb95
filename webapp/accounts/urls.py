from django.contrib.auth.views import LogoutView
from django.urls import path

from webapp.accounts.views import own, people, signing_in

app_name = "accounts"
urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(next_page="accounts:sign_in"), name="sign_out"),
    path("join/<str:token>/", signing_in.accept, name="accept"),
    path("reset/", signing_in.password_reset, name="password_reset"),
    path("reset/sent/", signing_in.password_reset_sent, name="password_reset_sent"),
    path("reset/<uidb64>/<token>/", signing_in.SetNewPassword.as_view(), name="password_reset_confirm"),
    path("", own.profile, name="profile"),
    path("password/", own.password_change, name="password_change"),
    path("tokens/", own.api_tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", own.revoke_token, name="revoke_token"),
    path("people/", people.index, name="people"),
    path("people/<int:pk>/role/", people.change_role, name="change_role"),
    path("people/<int:pk>/deactivate/", people.deactivate, name="deactivate"),
    path("people/<int:pk>/reactivate/", people.reactivate, name="reactivate"),
    path("invitations/<uuid:pk>/cancel/", people.cancel_invitation, name="cancel_invitation"),
]
