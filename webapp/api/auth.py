from django.http import HttpRequest
from ninja.security import HttpBearer

from webapp.accounts.models import User
from webapp.accounts.tokens import authenticate_token


class Token(HttpBearer):
    """Only a token counts, never a session's cookie, so no other site can make a browser call the API."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := authenticate_token(token.strip()):
            request.user = user
        return user
