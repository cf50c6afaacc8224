"""What tells whether an event's pages have changed. Each is one query, for any size of event."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from django.http import Http404

from games.events.models import Event
from games.events.seating import MAX_PLAYERS, MAX_SESSIONS
from games.polls import Poll, Query, poll_check
from players.ids import derived_secret
from players.sql import fetch

TABLES_A_PAGE = 50
EVERY_TABLE = range(1, MAX_PLAYERS + 1)

_SESSIONS = """
    SELECT e.id, e.revision, s.names_stamp, s.results_stamp
    FROM events_event e JOIN players_club club ON club.id = e.club_id
    LEFT JOIN events_session s ON s.event_id = e.id
    WHERE e.public_id = %s AND club.deleted_at IS NULL ORDER BY s.number
"""
_TABLES = """
    SELECT e.id, e.revision, s.names_stamp, t.number, game.version
    FROM events_event e JOIN players_club club ON club.id = e.club_id
    JOIN events_session s ON s.event_id = e.id AND s.number = %s
    LEFT JOIN events_eventtable t ON t.session_id = s.id AND t.number BETWEEN %s AND %s
    LEFT JOIN games_game game ON game.id = t.game_id
    WHERE e.public_id = %s AND club.deleted_at IS NULL ORDER BY t.number
"""


class Version(NamedTuple):
    """Of all but the deals of games that are being played."""

    event: tuple[int, str]
    revision: int
    names: str
    results: str

    @property
    def without_results(self) -> "Version":
        return self._replace(results="")

    @property
    def stamp(self) -> str:
        return derived_secret("event", repr(self))


def version_of(event: Event) -> Version:
    """No newer than `event`, from which pages are drawn, even if a change to it was refused."""
    if (version := _stored_version(event.public_id)) is None:
        raise Http404
    return version._replace(revision=min(event.revision, version.revision))


def _stored_version(public_id: str) -> Version | None:
    if not (rows := fetch(_SESSIONS, public_id)):
        return None
    key, revision, names, _results = rows[0]
    return Version((key, public_id), revision, names or "", " ".join(row[3] or "" for row in rows))


@poll_check("events:event", "events:player", "events:standings", "events:hall")
def unchanged_events(polls: Sequence[Poll]) -> Iterator[bool]:
    read = cache(_stored_version)
    for poll in polls:
        version = read(poll.arguments["event"])
        yield version is not None and poll.has_seen(version.stamp, version.without_results.stamp)


class TableVersions(NamedTuple):
    """Of some tables of a session. A deal changes only its own game's."""

    seating: Version  # Without results.
    session: int
    numbers: range
    games: dict[int, int]  # By the table's number. 0 until the session opens.

    @property
    def poll(self) -> dict[str, str]:
        """The games' versions are not hashed, so that the answer can be just those that differ."""
        seen = derived_secret("seating", f"{self.seating} {self.session} {self.numbers}")
        return {"seen": seen, "games": ".".join(map(str, self.games.values()))}

    def changed_since(self, query: Query) -> list[int] | None:
        """The tables that have news for this poll. None if the whole page has."""
        seen = query.get("games", "").split(".")
        if query.get("seen") != self.poll["seen"] or len(seen) != len(self.games):
            return None
        pairs = zip(self.games.items(), seen, strict=True)
        return [table for (table, version), earlier in pairs if str(version) != earlier]


def tables_on_page(page: int) -> range:
    return range((page - 1) * TABLES_A_PAGE + 1, page * TABLES_A_PAGE + 1)


def table_versions(public_id: str, session: int, numbers: range) -> TableVersions | None:
    if not (rows := fetch(_TABLES, session, numbers.start, numbers.stop - 1, public_id)):
        return None
    key, revision, names = rows[0][:3]
    games = {row[3]: row[4] or 0 for row in rows if row[3]}
    return TableVersions(Version((key, public_id), revision, names, ""), session, numbers, games)


def polled_tables(query: Query, session: int) -> range | None:
    """Those that a player's poll of the seating asks after."""
    page = query.get("page", "")
    if "games" not in query or not page.isdecimal() or len(page) > 2 or session > MAX_SESSIONS:
        return None
    return tables_on_page(int(page))


@poll_check("events:session")
def unchanged_seatings(polls: Sequence[Poll]) -> Iterator[bool]:
    read = cache(table_versions)
    for poll in polls:
        event, session = poll.arguments["event"], poll.arguments["session"]
        numbers = polled_tables(poll.query, session)
        versions = read(event, session, numbers) if numbers else None
        yield versions is not None and versions.changed_since(poll.query) == []
