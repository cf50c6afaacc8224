from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from players.access import bearer_of
from players.ids import hash_secret
from players.models import ApiToken, User


class BearerAuthentication(BaseAuthentication):
    """Signs in by a personal token. Any other bearer is a game's key, which `actor_of` keeps."""

    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        secret = bearer_of(request)
        if not secret.startswith(ApiToken.PREFIX):
            return None
        tokens = ApiToken.objects.filter(digest=hash_secret(secret), user__is_active=True)
        token = tokens.select_related("user").first()
        if token is None:
            raise AuthenticationFailed(_("This token is unknown or revoked."), "invalid-token")
        if token.last_used_on != (today := timezone.localdate()):
            ApiToken.objects.filter(pk=token.pk).update(last_used_on=today)
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A personal token or game key."}
