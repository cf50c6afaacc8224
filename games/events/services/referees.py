"""An event's referees. A member is appointed, but anyone else must accept an invitation.

Refereeing for another club keeps an account's own organiser from resetting its password, so no
stranger may bring that about alone.
"""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.utils.translation import gettext as _

from games.events.models import Event
from games.events.services.writing import as_organiser, commit, lock
from players.access import Actor, is_member, require_account
from players.changes import changes_to
from players.errors import Forbidden, Refused
from players.models import Role, User
from players.names import name_key

INVITATION_LASTS = timedelta(days=7)


@transaction.atomic
def add_referee(*, actor: Actor, event: Event, username: str) -> str | None:
    """Appoints a member. For any other account, returns the token of an invitation to hand over."""
    as_organiser(actor, event)
    user = User.objects.filter(username_key=name_key(username), is_active=True).first()
    if user is None:
        message = _("No account has this user name. Invite the referee to the club first.")
        raise Refused("unknown-account", message, "username")
    if is_member(Actor(user), event.club):
        event.referees.add(user)
        commit(actor, event, "referee_added", user=user)
        return None
    commit(actor, event, "referee_invited", user=user)
    return _signer(event, user).sign(user.public_id)


def invited_account(actor: Actor, event: Event, token: str) -> User:
    user = require_account(actor)
    try:
        _signer(event, user).unsign(token, INVITATION_LASTS)
    except BadSignature:
        message = _("This invitation is for another account, or has expired. Ask for a new one.")
        raise Forbidden("not-invited", message) from None
    return user


@transaction.atomic
def accept_refereeing(*, actor: Actor, event: Event, token: str) -> None:
    lock(event)
    event.referees.add(invited_account(actor, event, token))
    commit(actor, event, "referee_accepted")


@transaction.atomic
def remove_referee(*, actor: Actor, event: Event, user: User) -> None:
    as_organiser(actor, event)
    event.referees.remove(user)
    commit(actor, event, "referee_removed", user=user)


def _signer(event: Event, user: User) -> TimestampSigner:
    """An invitation dies when a referee is removed or the organisers change: none is a way back."""
    removals = changes_to(event).filter(action="event.referee_removed").count()
    organisers = event.club.memberships.filter(role=Role.ORGANISER).values_list("user", flat=True)
    salt = f"referee {event.public_id} {user.public_id} {removals} {sorted(organisers)}"
    return TimestampSigner(salt=salt, sep=".")
