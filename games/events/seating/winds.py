"""First seats: who starts as East, South, West and North."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations

from games.events.seating.costs import History, P
from games.events.seating.designs import Tables
from games.events.seating.lots import Lots


def balance(
    history: History[P], sessions: Iterable[Iterable[Sequence[P]]], lots: Lots
) -> list[list[tuple[P, ...]]]:
    """Put each table in the order that best evens out its players' first seats so far."""
    taken = Counter(seat for session in history for table in session for seat in enumerate(table))
    return [[_fairest(table, taken, lots) for table in session] for session in sessions]


def _fairest(table: Sequence[P], taken: Counter[tuple[int, P]], lots: Lots) -> tuple[P, ...]:
    orders = permutations(lots.shuffled(table))
    fairest = min(orders, key=lambda order: sum(taken[seat] for seat in enumerate(order)))
    taken.update(enumerate(fairest))
    return fairest


def rotate(sessions: Sequence[Tables]) -> list[Tables]:
    """Seat equal tables so that everyone has each wind once before having any of them again."""
    size = len(sessions[0][0])
    return [
        session
        for start in range(0, len(sessions), size)
        for session in _without_a_wind_twice(sessions[start : start + size], size)
    ]


def _without_a_wind_twice(sessions: Sequence[Tables], size: int) -> list[Tables]:
    """Colour the edges between players and tables with winds, as Kőnig's theorem allows."""
    tables = [table for session in sessions for table in session]
    seated: list[dict[int, int]] = [{} for _ in tables]  # By table: wind → player.
    sits_at: dict[int, dict[int, int]] = {}  # By player: wind → table.
    for number, table in enumerate(tables):
        for wind, player in enumerate(table):
            own = sits_at.setdefault(player, {})
            if wind in own:
                spare = next(other for other in range(size) if other not in own)
                _exchange_winds(player, wind, spare, seated, sits_at)
            seated[number][wind], own[wind] = player, number
    ordered = iter([winds[wind] for wind in range(size)] for winds in seated)
    return [[next(ordered) for _ in session] for session in sessions]


def _exchange_winds(
    player: int,
    wind: int,
    spare: int,
    seated: list[dict[int, int]],
    sits_at: dict[int, dict[int, int]],
) -> None:
    """Free a player's wind by exchanging it for the spare one along the chain that this upsets."""
    chain: list[dict[int, int]] = []
    link: int | None = player
    while link is not None:
        chain.append(sits_at[link])
        if (table := sits_at[link].get(wind)) is None:
            break
        chain.append(seated[table])
        link = seated[table].get(spare)
    for winds in chain:
        moved = {new: winds.pop(old) for old, new in ((wind, spare), (spare, wind)) if old in winds}
        winds.update(moved)
