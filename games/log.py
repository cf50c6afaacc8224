"""A game as it stands: its participants, its deals, and the fold of their stored results."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.http import Http404

from games.models import Deal, Game, Participant
from rules.engine import History
from rules.engine.play.fold import fold
from rules.engine.progression import DealResult, GameState


@dataclass
class Log:
    game: Game
    participants: Sequence[Participant]
    deals: Sequence[Deal]  # In order, without the deleted ones.

    @cached_property
    def results(self) -> list[DealResult]:
        return [deal.scored for deal in self.deals]

    @cached_property
    def history(self) -> History:
        """`history.states[n]` is the state in which `deals[n]` was played."""
        return fold(self.game.runtime.profile, self.results, len(self.starters))

    @property
    def state(self) -> GameState:
        return self.history.state

    @cached_property
    def starters(self) -> list[Participant]:
        """Who has the figures of each player's number."""
        return self._by_number([one for one in self.participants if not one.is_substitute])

    @cached_property
    def seated(self) -> list[Participant]:
        """Who now plays under each number."""
        return self._by_number([one for one in self.participants if not one.has_left])

    @property
    def holders(self) -> list[int]:
        return [participant.position for participant in self.seated]

    def place_of(self, deal_id: UUID) -> int:
        for place, deal in enumerate(self.deals):
            if deal.uuid == deal_id:
                return place
        raise Http404

    def players_of(self, holders: Sequence[int]) -> list[Participant]:
        """Who played under each number in a deal with these `holders`."""
        by_position = {participant.position: participant for participant in self.participants}
        return [by_position[position] for position in holders]

    @staticmethod
    def _by_number(participants: list[Participant]) -> list[Participant]:
        return sorted(participants, key=lambda participant: participant.number)


def read_log(game: Game) -> Log:
    participants = list(game.participants.select_related("player__merged_into"))
    return Log(game, participants, list(game.deals.filter(is_deleted=False)))
