from games.events.models import Event
from games.events.services.events import hide_standings
from games.events.services.referees import add_referee
from players.access import HOST
from tests.games.events.support import event_of, opened, seated
from tests.permissions.table import EVERYONE, MEMBERS, ORGANISERS, REFEREE, Row
from tests.permissions.world import thing

OFFICIALS = ORGANISERS | REFEREE
FOLLOWERS = MEMBERS | REFEREE
INVITED = frozenset({"other_member"})
PUBLIC = {"GET": EVERYONE}
AT = {"session": lambda world: 1, "table": lambda world: 1, "wind": lambda world: 0}
DRAFT = {"session": lambda world: 2}
CSV = {"kind": lambda world: "csv"}
EVENT_GAME = {"game": "event_game"}


@thing
def event(world):
    """Session 1 is being played, and session 2 is a draft. `world.game` is none of its games."""
    made = event_of(world.club, players=4, sign_up_open=True)
    made.referees.add(world.referee)
    opened(seated(made))
    seated(made)
    return made


@thing
def entry(world):
    return world.event.entries.first()


@thing
def event_game(world):
    return world.event.sessions.first().tables.get().game


def invitation(world):
    return add_referee(actor=HOST, event=world.event, username=world.other_member.username)


def hide(world):
    hide_standings(actor=HOST, event=Event.objects.get(pk=world.event.pk))


def open_to_all(world):
    Event.objects.update(is_public=True)


def close_sign_up(world):
    Event.objects.update(sign_up_open=False)


def followed(route, **more):
    return Row(route, GET=FOLLOWERS, when_public=PUBLIC, **more)


def session_button(action, who):
    return followed("events:session", POST=who, args=AT, data={"action": action}, case=action)


def desk(route, **more):
    return Row(f"events:{route}", GET=ORGANISERS, POST=ORGANISERS, **more)


ROWS = [
    Row("events:list", GET=MEMBERS, when_public=PUBLIC),
    desk("new"),
    followed("events:event"),
    Row("events:event", GET=EVERYONE, prepare=open_to_all, case="open to all"),
    followed("events:players"),
    followed("events:player", POST=ORGANISERS, data={"action": "remove"}),
    followed("events:lots", POST=ORGANISERS),
    followed("events:standings"),
    followed("events:hall"),
    followed("events:seating"),
    followed("events:seating_list", args=AT),
    followed("events:results", args=CSV),
    Row("events:results", GET=OFFICIALS, args=CSV, prepare=hide, case="hidden"),
    Row(
        "events:sign_up",
        GET=FOLLOWERS,
        POST=FOLLOWERS,
        when_public={**PUBLIC, "POST": EVERYONE},
        data={"name": "Eve"},
    ),
    Row("events:sign_up", data={"name": "Eve"}, prepare=close_sign_up, case="closed"),
    Row("events:card", GET=EVERYONE, POST=EVERYONE, data=lambda world: {"key": world.entry.key}),
    Row("events:card", GET=EVERYONE, data=lambda world: {"key": world.key}, case="no card"),
    Row("events:referee_invitation", GET=INVITED, POST=INVITED, args={"token": invitation}),
    session_button("start", OFFICIALS),
    session_button("approve", ORGANISERS),
    session_button("undo_opening", ORGANISERS),
    Row(
        "events:session",
        GET=ORGANISERS,
        POST=ORGANISERS,
        args=DRAFT,
        data={"action": "publish"},
        case="draft",
    ),
    Row("events:seating_list", GET=ORGANISERS, args=DRAFT, case="draft"),
    Row("events:sheets", GET=OFFICIALS, args=AT),
    Row("events:totals", GET=OFFICIALS, args=AT),
    Row("events:clock", GET=OFFICIALS, POST=OFFICIALS, args=AT, data={"minutes": 5}),
    Row("events:table", GET=OFFICIALS, POST=OFFICIALS, args=AT, data={"action": "end"}),
    Row("events:ruling", GET=OFFICIALS, POST=OFFICIALS, args=AT, data={"offence": 0}),
    desk("desk", data={"action": "hide"}),
    *map(
        desk, ("settings", "referees", "seat", "cut", "delete", "entries", "add_entries", "entry")
    ),
    Row("events:cards", GET=ORGANISERS),
    Row("events:reports", GET=ORGANISERS),
    Row("events:ema", GET=ORGANISERS, args=CSV),
    followed("events:panel", POST=OFFICIALS, args=EVENT_GAME),
    Row(
        "events:panel", GET=OFFICIALS, POST=OFFICIALS, args=EVENT_GAME, prepare=hide, case="hidden"
    ),
    Row("games-api:game", GET=OFFICIALS, args=EVENT_GAME, prepare=hide, case="hidden standings"),
    Row("events-api:events", GET=EVERYONE),
    *map(followed, ("events-api:event", "events-api:entries", "events-api:sessions")),
    followed("events-api:session", args=AT),
    Row("events-api:session", GET=ORGANISERS, args=DRAFT, case="draft"),
    followed("events-api:standings"),
    Row("events-api:standings", GET=OFFICIALS, prepare=hide, case="hidden"),
]
