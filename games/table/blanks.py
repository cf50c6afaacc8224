"""The empty form that follows a deal. Every phone at the table asks for it, and one draws it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from threading import Lock

from cachetools import TTLCache, cached
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.table.board import Board
from games.table.forms import EntryForm

_KEPT_SECONDS = 10  # Several polls. It learns from the club's other tables too, so not for long.
_KEPT_CHARACTERS = 4_000_000


def _all_that_it_shows(blank: "BlankForm") -> tuple[object, ...]:
    board = blank.board
    return board.stamp, get_language(), *(player.name for player in board.log.seated)


@dataclass
class BlankForm:
    """Stands in for an `EntryForm` in games/table/entry.html."""

    board: Board
    make_form: Callable[[Board], EntryForm]
    action: str
    hidden: Mapping[str, object]

    @cached(TTLCache(_KEPT_CHARACTERS, _KEPT_SECONDS, getsizeof=len), _all_that_it_shows, Lock())
    def draw(self) -> SafeString:
        return self.make_form(self.board).draw()
