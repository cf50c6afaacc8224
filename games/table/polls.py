"""Whether a table's board is still as a phone last saw it."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from django.utils import timezone

from games.polls import Poll, poll_check
from games.table.board import stamp_of
from players.sql import fetch_each

_BOARDS = """
    SELECT game.public_id, game.version, game.closes_at, game.declared, hand.written_at
    FROM games_game game LEFT JOIN games_waitinghand hand ON hand.game_id = game.id
    LEFT JOIN players_club club ON club.id = game.club_id
    WHERE game.public_id IN ({keys}) AND club.deleted_at IS NULL
"""


@poll_check("games:poll")
def unchanged_boards(polls: Sequence[Poll]) -> Iterator[bool]:
    boards = fetch_each(_BOARDS, {poll.arguments["game"] for poll in polls})
    for poll in polls:
        game = poll.arguments["game"]
        yield game in boards and poll.has_seen(_stamp(game, boards[game]))


def _stamp(game: str, rows: Sequence[tuple[Any, ...]]) -> str:
    version, closes_at, declared, _written_at = rows[0]
    is_open = closes_at is None or timezone.now() < _aware(closes_at)
    hands = [_aware(written_at) for *_game, written_at in rows if written_at]
    return stamp_of(game, version, hands, json.loads(declared), is_open=is_open)


def _aware(moment: datetime) -> datetime:
    """SQLite keeps UTC, and does not say so."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
