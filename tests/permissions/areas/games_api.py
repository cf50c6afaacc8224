from uuid import uuid4

from django.utils import timezone

from games.models import Game
from tests.games.support import NAMES, game_of
from tests.permissions.table import EVERYONE, KEY_HOLDER, MEMBERS, ORGANISERS, Row
from tests.permissions.world import thing
from tests.rules.engine.support import win

SCORERS = ORGANISERS | KEY_HOLDER
READERS = MEMBERS | KEY_HOLDER


@thing
def game(world):
    """Of the club, open, with one deal. `world.member` neither started it nor sits in it."""
    return game_of("riichi-ema", win(1, 0, han=5), club=world.club)


@thing
def key(world):
    return world.game.key


def close_game(world):
    Game.objects.filter(pk=world.game.pk).update(closes_at=timezone.now())


def next_deal(world):
    return {"client_id": str(uuid4()), "version": world.game.version, "deal": {"outcome": "draw"}}


NEW_GAME = {"profile": "riichi-ema", "players": NAMES}

ROWS = [
    Row("games-api:games", POST=EVERYONE, data=NEW_GAME, case="quick"),
    Row("games-api:games", POST=MEMBERS, data={**NEW_GAME, "club": "walked"}, case="in a club"),
    Row("games-api:game", GET=READERS, when_public={"GET": EVERYONE}),
    Row("games-api:deals", POST=SCORERS, data=next_deal),
    Row("games-api:deals", POST=ORGANISERS, data=next_deal, prepare=close_game, case="closed"),
]
