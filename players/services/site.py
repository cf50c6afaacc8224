"""What the administrator does besides creating clubs."""

from django.db import transaction

from players.access import Actor, require_administrator
from players.changes import record_change
from players.models import SiteSettings, User
from players.services.accounts import new_account, require_another_administrator, store_account
from players.services.locks import lock_site


@transaction.atomic
def update_site(*, actor: Actor, quick_games: bool) -> None:
    require_administrator(actor)
    site, _is_new = SiteSettings.objects.update_or_create(
        id=1, defaults={"quick_games": quick_games}
    )
    record_change(actor=actor, club=None, action="site.changed", subject=site)


def add_account(*, actor: Actor, username: str, email: str = "") -> User:
    """An account in no club, such as a curator's. A reset link lets its owner set a password."""
    require_administrator(actor)
    user = new_account(username=username, password=None, email=email)
    store_account(user, by=actor)
    return user


@transaction.atomic
def set_site_roles(*, actor: Actor, user: User, is_curator: bool, is_administrator: bool) -> None:
    require_administrator(actor)
    lock_site()
    user.refresh_from_db()
    if not is_administrator:
        require_another_administrator(user)
    for role, held, wanted in [
        ("curator", user.is_curator, is_curator),
        ("administrator", user.is_superuser, is_administrator),
    ]:
        if held != wanted:
            action = f"account.{role}_{'appointed' if wanted else 'dismissed'}"
            details = {"user": user}
            record_change(actor=actor, club=None, action=action, subject=user, details=details)
    user.is_curator, user.is_superuser = is_curator, is_administrator
    user.save(update_fields=["is_curator", "is_superuser"])
