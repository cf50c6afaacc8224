"""What a table tends to do: how it enters a win, and which patterns it scores."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q

from games.log import Log
from games.models import Deal

_REMEMBERED_DEALS = 100


def way_of(claim: Mapping[str, Any]) -> str:
    if claim.get("hand") is not None:
        return "tiles"
    return "patterns" if "rules" in (claim.get("claimed") or {}) else "value"


@dataclass
class Habits:
    """They are looked up only when a form is drawn. A preview has no need of them."""

    log: Log

    @cached_property
    def way(self) -> str:
        claims = (claim for entry, _result in self._deals for claim in entry.get("wins", ()))
        return next(map(way_of, claims), "value")

    @cached_property
    def patterns(self) -> Mapping[str, int]:
        """How often each rule has scored lately."""
        scores = (win["score"] for _entry, result in self._deals for win in result["wins"])
        return Counter(line["rule"] for score in scores for line in score["lines"])

    @cached_property
    def _deals(self) -> list[tuple[Any, Any]]:
        """The game's own first, then those of its series or club under the same rules."""
        game = self.log.game
        company = Q(game__club=game.club) if game.club else Q(game__series=game.series)
        elsewhere = Deal.objects.filter(company, game__snapshot=game.snapshot_id, is_deleted=False)
        lately = elsewhere.exclude(game=game).order_by("-id").values_list("entry", "result")
        own = [(deal.entry, deal.result) for deal in reversed(self.log.deals)]
        return [*own, *lately[:_REMEMBERED_DEALS]]
