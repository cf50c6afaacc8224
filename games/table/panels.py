"""What other parts of the site put on a game's table page. They register in `AppConfig.ready`.

    @table_panels.add
    def timer(request: HttpRequest, actor: Actor, game: Game) -> str:
        return render_to_string("events/timer.html", {...}, request) if game.is_supervised else ""

A panel stands above the board, for all who may read the game. It is drawn once with the page, so
one that changes polls for itself. Keep it to one row, and return "" to show nothing.
"""

from django.http import HttpRequest

from games.models import Game
from players.access import Actor
from players.hooks import Hook

table_panels: Hook[[HttpRequest, Actor, Game], str] = Hook()
