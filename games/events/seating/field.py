"""Who plays: the limits, the tables that a field fills, and whose turn it is to sit out."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from django.utils.translation import gettext as _

from games.events.seating.lots import draw_lots
from rules.figures import shown

P = TypeVar("P", bound=Hashable)

MAX_PLAYERS = 1_000
MAX_SESSIONS = 200
TABLE_SIZES = (3, 4)


class SeatingError(ValueError):
    """A seating that cannot be made. The message is translated and says what to do."""


def table_sizes(players: int, *, size: int = 4, allow_three: bool = False) -> list[int]:
    """The tables that seat the most players, with as few tables of three as that takes.

    Whoever is left over, `players - sum(sizes)`, sits out.
    """
    _check_size(size)
    _check_count(players, smallest_table=3 if allow_three else size)
    threes = -players % 4
    if size == 4 and allow_three and 3 * threes <= players:
        return [4] * ((players - 3 * threes) // 4) + [3] * threes
    return [size] * (players // size)


def full_tables(players: int, size: int = 4) -> list[int]:
    """Tables of one size for everyone, or a refusal."""
    sizes = table_sizes(players, size=size)
    if surplus := players % size:
        raise SeatingError(
            _(
                "%(players)d players do not fill tables of %(size)d. Add substitutes to make "
                "%(more)d, or seat %(fewer)d and let the rest sit out."
            )
            % {
                "players": players,
                "size": size,
                "more": players - surplus + size,
                "fewer": players - surplus,
            }
        )
    return sizes


def choose_sitters(players: Sequence[P], count: int, *, sat_out: Iterable[P], seed: str) -> list[P]:
    """Who sits out next: nobody twice before all have once.

    `sat_out` names a player for each turn sat out so far, oldest first. Among equals, those who
    sat out longest ago go first, and then lots decide.
    """
    _check_distinct(players)
    if not 0 <= count <= len(players):
        raise SeatingError(
            _("Between 0 and %(players)d players can sit out, not %(count)d.")
            % {"players": len(players), "count": count}
        )
    turns = list(sat_out)
    times = Counter(turns)
    latest = {player: turn for turn, player in enumerate(turns)}
    drawn = draw_lots(players, seed=seed, purpose=f"sit-out-{len(turns)}")
    return sorted(drawn, key=lambda player: (times[player], latest.get(player, -1)))[:count]


def checked_sizes(players: Sequence[Hashable], sizes: Sequence[int] | None) -> list[int]:
    """The given tables, or tables of four, once it is sure that they seat exactly these players."""
    _check_distinct(players)
    if sizes is None:
        return full_tables(len(players))
    for size in sizes:
        _check_size(size)
    _check_count(len(players), smallest_table=min(sizes, default=4))
    if sum(sizes) != len(players):
        raise SeatingError(
            _(
                "The tables have %(seats)d seats for %(players)d players. "
                "Change the tables, or who plays."
            )
            % {"seats": sum(sizes), "players": len(players)}
        )
    return list(sizes)


def check_sessions(sessions: int) -> None:
    if not 1 <= sessions <= MAX_SESSIONS:
        raise SeatingError(
            _("A schedule has from 1 to %(limit)d sessions, not %(sessions)d.")
            % {"limit": MAX_SESSIONS, "sessions": sessions}
        )


def _check_size(size: int) -> None:
    if size not in TABLE_SIZES:
        raise SeatingError(_("A table seats 3 or 4 players, not %(size)d.") % {"size": size})


def _check_count(players: int, *, smallest_table: int) -> None:
    if players > MAX_PLAYERS:
        raise SeatingError(
            _("The limit is %(limit)s players in an event, and this one has %(players)s.")
            % {"limit": shown(MAX_PLAYERS), "players": shown(players)}
        )
    if players < smallest_table:
        raise SeatingError(
            _("It takes at least %(size)d players to fill a table, not %(players)d.")
            % {"size": smallest_table, "players": players}
        )


def _check_distinct(players: Sequence[Hashable]) -> None:
    for player, times in Counter(players).items():
        if times > 1:
            raise SeatingError(
                _("%(player)s is listed more than once. List each player once.")
                % {"player": player}
            )
