"""What a table tends to do: how it enters a win, and which patterns it scores."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from django.db.models import Q

from games.log import Log, Summary
from games.models import Game, StoredEntry
from rules.engine.caching import cached_by_weight
from rules.engine.play.kinds.win import Claim, WinEntry
from rules.engine.progression import EntryResult

_EARLIER_GAMES, _EARLIER_ENTRIES = 20, 100
_BYTES_PER_PATTERN = 150


def way_of(claim: Claim) -> str:
    if claim.hand is not None:
        return "tiles"
    return "patterns" if "rules" in (claim.claimed or {}) else "value"


@dataclass(frozen=True)
class Tally(Summary):
    way: str = ""  # Of the latest win.
    patterns: Counter[str] = field(default_factory=Counter)  # How often each rule has scored.

    @property
    def weight(self) -> int:
        return _BYTES_PER_PATTERN * (len(self.patterns) + 5)

    def plus(self, log: Log) -> Self:
        return self.counting(log.entries, log.results)

    def counting(self, entries: Sequence[StoredEntry], results: Sequence[EntryResult]) -> Self:
        latest = (stored.parsed for stored in reversed(entries))
        way = next((way_of(one.wins[0]) for one in latest if isinstance(one, WinEntry)), self.way)
        patterns = self.patterns.copy()
        patterns.update(
            line.rule for one in results for win in one.wins for line in win.score.lines
        )
        return replace(self, way=way, patterns=patterns)


@dataclass
class Habits:
    """They are looked up only when a form is drawn. A preview has no need of them."""

    log: Log

    @cached_property
    def _own(self) -> Tally:
        return self.log.summed(Tally)

    @property
    def way(self) -> str:
        return self._own.way or _before(self.log.game).way or "value"

    @cached_property
    def patterns(self) -> Counter[str]:
        return self._own.patterns + _before(self.log.game).patterns


def _beginning(game: Game) -> Hashable:
    """The tables of an event's session begin together, so one reading serves them all."""
    return game.club_id, game.snapshot_id, game.started_at, game.is_supervised or game.public_id


@cached_by_weight(megabytes=3, key=_beginning)
def _before(game: Game) -> Tally:
    """What its series or club had lately entered under the same rules, when the game began."""
    company = Q(club=game.club_id) if game.club_id else Q(series=game.series)
    games = Game.objects.filter(
        company, snapshot=game.snapshot_id, started_at__lt=game.started_at, entry_count__gt=0
    )
    found = StoredEntry.objects.filter(
        game__in=games.values("pk")[:_EARLIER_GAMES],
        is_deleted=False,
        written_at__lt=game.started_at,
    )
    entries = list(found.only("entry", "result").order_by("-id")[:_EARLIER_ENTRIES])[::-1]
    return Tally().counting(entries, [stored.scored for stored in entries])
