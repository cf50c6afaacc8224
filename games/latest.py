"""The end of a game's log, read in a time that does not grow with the game.

Each process remembers what the earlier entries came to. It goes by that only while the database
shows that entries have been added since, and that nothing else has changed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import accumulate
from threading import Lock
from typing import Any, NamedTuple, Self
from uuid import UUID

from cachetools import LRUCache

from games.log import Log, Summary, SummaryT, read_log
from games.models import Game, Participant, StoredEntry
from players.sql import Columns, fetch
from rules.engine import History
from rules.engine.play.fold import advance, opening_state
from rules.engine.progression import GameState

_KEPT_BYTES = 12 * 2**20
_BYTES_PER_RESULT = 4_000

_PARTICIPANT, _ENTRY = Columns(Participant, "one"), Columns(StoredEntry, "entry")
_PARTICIPANTS = f"""
    SELECT {_PARTICIPANT}, COALESCE(kept.name, player.name) FROM games_participant one
    LEFT JOIN players_player player ON player.id = one.player_id
    LEFT JOIN players_player kept ON kept.id = player.merged_into_id
    WHERE one.game_id = %s ORDER BY one.number, one.position
"""
_ENTRIES_FROM = f"""
    SELECT {_ENTRY} FROM games_storedentry entry
    WHERE game_id = %s AND position >= %s ORDER BY position, id
"""


class Earlier(NamedTuple):
    """What the entries before some point came to."""

    entries: int
    state: GameState
    summary: Summary


class _Checkpoint(NamedTuple):
    earlier: Earlier
    position: int  # Of the entry that came next.
    entry_id: UUID

    @property
    def weight(self) -> int:
        results = 1 + len(self.earlier.state.open_deal.results)
        return results * _BYTES_PER_RESULT + self.earlier.summary.weight


_checkpoints: LRUCache[object, _Checkpoint] = LRUCache(_KEPT_BYTES, lambda kept: kept.weight)
_lock = Lock()


@dataclass
class LatestLog(Log):
    """Its `entries` are only the last, and places count from there. Its state is the game's."""

    earlier: Earlier
    last_position: int  # Deleted entries keep theirs.

    @cached_property
    def history(self) -> History:
        profile = self.game.runtime.profile
        states = accumulate(self.results, partial(advance, profile), initial=self.earlier.state)
        return History(profile, list(states))

    @property
    def length(self) -> int:
        return self.earlier.entries + len(self.entries)

    @cached_property
    def whole(self) -> Log:
        return read_log(self.game) if self.earlier.entries else self

    def summed(self, kind: type[SummaryT]) -> SummaryT:
        if type(self.earlier.summary) is kind:
            return self.earlier.summary.plus(self)
        return kind().plus(self.whole)

    def with_entry(self, stored: StoredEntry) -> Self:
        return replace(self, entries=[*self.entries, stored], last_position=stored.position)


def read_latest(game: Game, kind: type[Summary] = Summary) -> LatestLog:
    """`log.summed(kind)` is then quick too."""
    # Adding an entry raises both figures by one. So does inserting one, which `_resumed` notices.
    key = game.public_id, game.pk, game.version - game.entry_count, kind
    participants = [_participant(iter(row)) for row in fetch(_PARTICIPANTS, game.pk)]
    with _lock:
        checkpoint = _checkpoints.get(key)
    if not (resumed := checkpoint and _resumed(game, checkpoint)):
        players = sum(not one.is_substitute for one in participants)
        start = Earlier(0, opening_state(game.runtime.profile, players), kind())
        resumed = start, list(game.entries.all())
    earlier, rows = resumed
    entries, last_position = _standing(rows), rows[-1].position if rows else 0
    if passed := entries[:-1]:
        log = LatestLog(game, participants, passed, earlier, last_position)
        earlier = Earlier(log.length, log.state, log.summed(kind))
        if log.length + 1 == game.entry_count:  # Or else `game` was read before its last change.
            _keep(key, _Checkpoint(earlier, entries[-1].position, entries[-1].uuid))
    return LatestLog(game, participants, entries[-1:], earlier, last_position)


def _participant(row: Iterator[Any]) -> Participant:
    participant = _PARTICIPANT.take(row)
    participant.player_name = next(row)
    return participant


def _resumed(game: Game, checkpoint: _Checkpoint) -> tuple[Earlier, list[StoredEntry]] | None:
    """An inserted entry moves the positions after it, and a restored one spoils the count."""
    rows = [_ENTRY.take(iter(row)) for row in fetch(_ENTRIES_FROM, game.pk, checkpoint.position)]
    is_whole = checkpoint.earlier.entries + len(_standing(rows)) == game.entry_count
    fits = is_whole and rows and rows[0].uuid == checkpoint.entry_id and not rows[0].is_deleted
    return (checkpoint.earlier, rows) if fits else None


def _standing(rows: Sequence[StoredEntry]) -> list[StoredEntry]:
    return [row for row in rows if not row.is_deleted]


def _keep(key: object, checkpoint: _Checkpoint) -> None:
    if checkpoint.weight <= _KEPT_BYTES:
        with _lock:
            _checkpoints[key] = checkpoint
