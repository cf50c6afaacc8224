"""Who may read a game, and who may change it. Pages, the API and exports all ask here."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from secrets import compare_digest
from typing import TypeVar, cast

from django.db import connection
from django.db.models import Q
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Status, Visibility
from games.models.games import GameQuerySet
from players.access import (
    Actor,
    clubs_visible_to,
    is_member,
    officials_only,
    played_by,
    role_in,
)
from players.changes import changes_to
from players.errors import Forbidden
from players.hooks import Hook
from players.models import Club, Role, SiteSettings
from players.names import is_storable
from players.services.members import latest_change
from players.sql import Columns, fetch
from rules.models.snapshots import known_snapshot

T = TypeVar("T")

_GAME, _CLUB = Columns(Game, "game"), Columns(Club, "club")
_FIND = f"""
    SELECT {_GAME}, (SELECT fingerprint FROM rules_profilesnapshot WHERE id = game.snapshot_id),
        {_CLUB}
    FROM games_game game LEFT JOIN players_club club ON club.id = game.club_id
    WHERE game.public_id = %s AND game.visibility <> %s AND club.deleted_at IS NULL
"""

# Whether the actor referees the event that a game belongs to.
referees: Hook[[Actor, Game], bool] = Hook()


def games_listed_for(actor: Actor) -> GameQuerySet:
    """What lists may show. A quick game is reached by its link alone, or by whoever began it."""
    seen = Q(club__in=clubs_visible_to(actor))
    if actor.user is not None:
        seen |= Q(club=None, started_by=actor.user)
    return Game.objects.listed().filter(seen)


def find_game(public_id: str, *, lock: bool = False) -> Game:
    """The game that a URL names, whoever asks. Most callers want `game_or_404`.

    With `lock`, other writers wait until the transaction ends.
    """
    locking = "FOR UPDATE OF game" if lock and connection.features.has_select_for_update else ""
    rows = is_storable(public_id) and fetch(_FIND + locking, public_id, Visibility.HIDDEN.value)
    if not rows:
        raise Http404
    game = _GAME.take(row := iter(rows[0]))
    game.snapshot, game.known_rights = known_snapshot(game.snapshot_id, next(row)), {}
    if game.club_id is not None:
        game.club = club = _CLUB.take(row)
        timezone.activate(club.zone)
    return game


def game_or_404(actor: Actor, public_id: str, *, lock: bool = False) -> Game:
    game = find_game(public_id, lock=lock)
    if not may_read(actor, game):
        raise Http404
    return game


def _asked_once(question: Callable[[Actor, Game], T]) -> Callable[[Actor, Game], T]:
    """A game that `find_game` gave keeps the answer. It lasts a request, or until `lock`."""

    @wraps(question)
    def answer(actor: Actor, game: Game) -> T:
        known = {} if game.known_rights is None else game.known_rights
        if (key := (question, actor.user, actor.is_host)) not in known:
            known[key] = question(actor, game)
        return cast("T", known[key])

    return answer


@_asked_once
def _role(actor: Actor, game: Game) -> Role | None:
    return role_in(actor, game.club)


@_asked_once
def _referees(actor: Actor, game: Game) -> bool:
    return game.is_supervised and any(referees(actor, game))


@_asked_once
def _takes_part(actor: Actor, game: Game) -> bool:
    if actor.user is None:
        return False
    if game.started_by_id == actor.user.pk:
        return True
    return game.club is not None and game.participants.filter(played_by(actor.user)).exists()


def sees_its_club(actor: Actor, game: Game) -> bool:
    return game.club is not None and (game.club.is_public or _role(actor, game) is not None)


def holds_key(actor: Actor, game: Game) -> bool:
    if not actor.keys:
        return False
    if _presents(actor, game.key):
        return not _removed_since_link(actor, game)
    return game.club is None and _presents(actor, game.starter_key)


def _presents(actor: Actor, secret: str) -> bool:
    return any(compare_digest(key.encode(), secret.encode()) for key in actor.keys)


@_asked_once
def _removed_since_link(actor: Actor, game: Game) -> bool:
    """A removed member can be a guest again, but only by a link that was made afterwards."""
    if actor.user is None or game.club is None or _role(actor, game):
        return False
    removal = latest_change(actor.user, game.club, "member.removed")
    if removal is None:
        return False
    links = changes_to(game).filter(action__in=["game.started", "game.link_replaced"])
    return not links.filter(pk__gt=removal.pk).exists()


def owns_quick_game(actor: Actor, game: Game) -> bool:
    """Whether the actor started it, by their account or by the key that their browser was given."""
    is_own = actor.user is not None and game.started_by_id == actor.user.pk
    return game.club is None and (is_own or actor.is_host or _presents(actor, game.starter_key))


def may_replace_link(actor: Actor, game: Game) -> bool:
    """The link itself is not enough, or a stranger who had it could lock the table out."""
    if owns_quick_game(actor, game) or is_official(actor, game):
        return True
    return game.is_open and not game.is_supervised and is_at_table(replace(actor, keys=()), game)


def may_date(actor: Actor, game: Game) -> bool:
    """Check `may_score` too. The date decides the season, so only members set a club game's."""
    return not game.is_supervised and (game.club is None or is_member(actor, game.club))


def is_official(actor: Actor, game: Game) -> bool:
    """An organiser of its club, or a referee of its event."""
    return _role(actor, game) is Role.ORGANISER or _referees(actor, game)


def is_at_table(actor: Actor, game: Game) -> bool:
    """A holder of its key, or a member who started it or sits in it."""
    if holds_key(actor, game):
        return True
    return _takes_part(actor, game) and (game.club is None or _role(actor, game) is not None)


def may_read(actor: Actor, game: Game) -> bool:
    if holds_key(actor, game):
        return True
    if game.visibility == Visibility.NORMAL and sees_its_club(actor, game):
        return True
    return is_at_table(actor, game) or is_official(actor, game)


def may_score(actor: Actor, game: Game) -> bool:
    return (game.is_open and is_at_table(actor, game)) or is_official(actor, game)


def may_see_card(actor: Actor, game: Game) -> bool:
    """Where this is false, show each result `without_secrets` and each entry `without_tiles`."""
    if not game.runtime.profile.config.has_secrets:
        return True
    return _role(actor, game) is not None or (game.is_open and is_at_table(actor, game))


def require_scorer(actor: Actor, game: Game) -> None:
    if may_score(actor, game):
        return
    if is_at_table(actor, game):
        raise Forbidden("game-closed", _("This game is closed. An organiser can still correct it."))
    raise Forbidden("not-at-table", _("Only this game's table can do this. Ask them for its link."))


def require_enterer(actor: Actor, game: Game) -> None:
    """Entering a deal reveals the card's lines, so it needs the right to see them."""
    require_scorer(actor, game)
    if not may_see_card(actor, game):
        raise Forbidden("private-card", _("Only the club's members can use its card."))


def require_scorer_or_sender(actor: Actor, game: Game) -> None:
    """A table that missed the answer to a deal may ask again, even if the game has closed since."""
    if not is_at_table(actor, game):
        require_scorer(actor, game)


def require_official(actor: Actor, game: Game) -> None:
    if not is_official(actor, game):
        raise officials_only()


def require_owner(actor: Actor, game: Game) -> None:
    if not owns_quick_game(actor, game):
        raise Forbidden("not-yours", _("Only whoever started a quick game can delete it."))


def require_starter(actor: Actor, club: Club | None) -> None:
    if club is not None:
        if not is_member(actor, club):
            raise Forbidden("members-only", _("Only members of the club can start its games."))
    elif actor.user is None and not actor.is_host and not SiteSettings.load().quick_games:
        raise Forbidden("sign-in-required", _("On this site, sign in to start a game."))


def require_next_starter(actor: Actor, game: Game) -> None:
    """An event seats its own games, so its tables start no more."""
    require_scorer(actor, game)
    require_starter(actor, game.club)
    if game.is_supervised:
        require_official(actor, game)


def is_offered_next_game(actor: Actor, game: Game) -> bool:
    if game.status == Status.PLAYING or game.is_supervised:
        return False
    try:
        require_next_starter(actor, game)
    except Forbidden:
        return False
    return True
