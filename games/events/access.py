"""Who may follow an event, referee it, or see its standings. Pages and the API both ask here."""

from secrets import compare_digest

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.events.models import Event, EventEntry, Phase, Session
from games.events.models.events import card_key
from games.events.sharing import shared
from players.access import (
    Actor,
    by_public_id,
    clubs_visible_to,
    is_member,
    is_organiser,
    officials_only,
    played_by,
    sees_club,
)
from players.errors import Forbidden
from players.models import Player
from players.names import is_storable
from players.sql import Columns, fetch

_ROWS = """
    SELECT * FROM events_event e JOIN players_club club ON club.id = e.club_id
    JOIN rules_ruleset rules ON rules.id = (
        SELECT ruleset_id FROM rules_rulesetversion WHERE id = e.ruleset_version_id
    )
    WHERE e.public_id = %s
"""
_ENTRY, _PLAYER = Columns(EventEntry, "entry"), Columns(Player, "player")
_CARD_HOLDER = f"""
    SELECT {_ENTRY}, {_PLAYER} FROM events_evententry entry
    LEFT JOIN players_player player ON player.id = entry.player_id
    WHERE entry.event_id = %s AND entry.public_id = %s
"""


def events_listed_for(actor: Actor) -> QuerySet[Event]:
    """A private club's event is never listed to outsiders, even if its link is open to all."""
    seen = Q(club__in=clubs_visible_to(actor))
    if actor.user is not None:
        seen |= Q(pk__in=actor.user.refereed_events.values("pk"))
    return Event.objects.filter(seen, club__deleted_at=None).select_related(
        "club", "ruleset_version__ruleset"
    )


def find_event(public_id: str) -> Event:
    """The event that a URL names, whoever asks. Most callers want `event_or_404`."""
    events = Event.objects.select_related("club", "ruleset_version__ruleset")
    event = by_public_id(events.filter(club__deleted_at=None), public_id)
    timezone.activate(event.club.zone)
    return event


def _shared_event(public_id: str) -> Event:
    """Loading it costs more than the rest of a poll, so it is kept while its rows are the same."""
    rows = fetch(_ROWS, public_id) if is_storable(public_id) else ()
    if not rows:
        raise Http404
    event = shared(("event", public_id), rows, lambda: find_event(public_id), lambda _event: 20_000)
    timezone.activate(event.club.zone)
    return event


def event_or_404(actor: Actor, public_id: str, *, is_shared: bool = False) -> Event:
    """A shared one must not be changed."""
    event = _shared_event(public_id) if is_shared else find_event(public_id)
    if not may_follow(actor, event):
        raise Http404
    return event


def may_follow(actor: Actor, event: Event) -> bool:
    if event.is_public or sees_club(actor, event.club):
        return True
    return card_holder(actor.keys, event) is not None or is_referee(actor, event)


def is_referee(actor: Actor, event: Event) -> bool:
    return actor.user is not None and event.referees.filter(pk=actor.user.pk).exists()


def is_official(actor: Actor, event: Event) -> bool:
    return is_organiser(actor, event.club) or is_referee(actor, event)


def require_official(actor: Actor, event: Event) -> None:
    if not is_official(actor, event):
        raise officials_only()


def may_see_standings(actor: Actor, event: Event) -> bool:
    return not event.standings_hidden or is_official(actor, event)


def require_standings(actor: Actor, event: Event) -> None:
    if not may_see_standings(actor, event):
        raise Forbidden("standings-hidden", _("The standings are hidden for now."))


def sessions_visible_to(actor: Actor, event: Event) -> QuerySet[Session]:
    sessions = event.sessions.all()
    return sessions if is_organiser(actor, event.club) else sessions.exclude(phase=Phase.DRAFT)


def card_holder(keys: tuple[str, ...], event: Event) -> EventEntry | None:
    """The entrant whose card one of these keys is from."""
    for key in keys:
        entry_id, dot, _secret = key.partition(".")
        is_true = dot and compare_digest(key.encode(), card_key(entry_id).encode())
        if is_true and (rows := fetch(_CARD_HOLDER, event.pk, entry_id)):
            entry = _ENTRY.take(row := iter(rows[0]))
            entry.event = event
            entry.player = _PLAYER.take(row) if entry.player_id else None
            return entry
    return None


def own_entry(actor: Actor, event: Event) -> EventEntry | None:
    """By the player's card, or by the player whom a member has claimed."""
    entry = card_holder(actor.keys, event)
    if entry is None and actor.user is not None and is_member(actor, event.club):
        return event.entries.select_related("player").filter(played_by(actor.user)).first()
    return entry
