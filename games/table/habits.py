"""What a table tends to do: how it enters a win, and which patterns it scores."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Q

from games.log import Log
from games.models import Deal

_REMEMBERED_DEALS = 100


class Habits(NamedTuple):
    way: str = "value"
    patterns: Mapping[str, int] = {}  # How often each rule has scored lately.


def way_of(claim: Mapping[str, Any]) -> str:
    if claim.get("hand") is not None:
        return "tiles"
    return "patterns" if "rules" in (claim.get("claimed") or {}) else "value"


def habits_of(log: Log) -> Habits:
    """The game's own deals count first, then those of its series or club under the same rules."""
    game = log.game
    company = Q(game__club=game.club) if game.club else Q(game__series=game.series)
    elsewhere = Deal.objects.filter(company, game__snapshot=game.snapshot_id, is_deleted=False)
    lately = elsewhere.exclude(game=game).order_by("-id").values_list("entry", "result")
    own = [(deal.entry, deal.result) for deal in reversed(log.deals)]
    deals = [*own, *lately[:_REMEMBERED_DEALS]]
    ways = (way_of(claim) for entry, _result in deals for claim in entry.get("wins", ()))
    scores = (win["score"] for _entry, result in deals for win in result["wins"])
    patterns = Counter(line["rule"] for score in scores for line in score["lines"])
    return Habits(next(ways, Habits().way), patterns)
