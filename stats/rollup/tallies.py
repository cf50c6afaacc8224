"""Adding outings up into months, and months into all time."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from django.db.models import QuerySet

from players.models import Club
from stats.models import Chore, Outing, Tally
from stats.periods import ALL_TIME, in_month
from stats.rollup import chores
from stats.summary import Summary

ROWS_A_STEP = 3000
_ROWS_A_SUM = 50  # What a sum's own queries cost, so that many small ones fill a step too.
_PLAYERS_AT_ONCE = {Chore.Kind.MONTH: 40, Chore.Kind.ALL_TIME: 6}


def add_up(club: Club) -> bool:
    room = ROWS_A_STEP
    for kind, at_once in _PLAYERS_AT_ONCE.items():
        while due := list(chores.of(club, kind)[:at_once]):
            if room <= 0:
                return True
            for month, group in groupby(due, lambda chore: chore.name):
                players = [chore.number for chore in group]
                if kind == Chore.Kind.MONTH:
                    room -= _add_up(club, players, month, Outing.objects.filter(in_month(month)))
                    chores.add(club, Chore.Kind.ALL_TIME, (("", player) for player in players))
                else:
                    room -= _add_up(club, players, ALL_TIME, Tally.objects.all())
            chores.finish(due)
    return False


def _add_up(
    club: Club, players: Sequence[int], period: str, parts: QuerySet[Outing] | QuerySet[Tally]
) -> int:
    """Replace these players' tallies for a period. Returns the work done, in rows."""
    Tally.objects.filter(player__in=players, period=period).delete()
    rows = parts.filter(player__in=players).values_list("player", "ruleset", "counts", "marks")
    sums: dict[tuple[int, int], Summary] = defaultdict(Summary)
    work = _ROWS_A_SUM
    for player, ruleset, counts, marks in rows.iterator():
        sums[player, ruleset].add(counts, marks)
        work += 1
    Tally.objects.bulk_create(
        Tally(club=club, player_id=player, ruleset_id=ruleset, period=period, **whole.as_fields())
        for (player, ruleset), whole in sums.items()
    )
    return work + len(sums)
