"""The link that creates the site's first administrator, and works only until there is one."""

from django.db import transaction
from django.http import Http404
from django.utils.crypto import constant_time_compare

from players.ids import derived_secret
from players.models import User
from players.names import is_storable
from players.services.locks import lock_site


def link_path() -> str | None:
    """The path that `serve` prints, or None once the site has an administrator."""
    return None if has_administrator() else f"/first-run/{_token()}/"


def has_administrator() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def token_is_valid(token: str) -> bool:
    return is_storable(token) and constant_time_compare(token, _token()) and not has_administrator()


@transaction.atomic
def spend_token(token: str) -> None:
    """Call in the transaction that creates the administrator: of two callers, one gets a 404."""
    lock_site()
    if not token_is_valid(token):
        raise Http404


def _token() -> str:
    # Derived from the secret key, so that every process of the site prints the same link.
    return derived_secret("first-run", "administrator")
