"""Storing games that were played elsewhere. The caller checks the right and logs the change."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.models import Deal, Game, Participant, Status
from games.services.deals import require_room, scored_fields
from games.services.starting import Person, check_different, participant_for
from games.services.writing import apply_state
from rules.engine.errors import located
from rules.engine.play.fold import advance, opening_state


class PastGame(NamedTuple):
    """Rows that are not saved yet."""

    game: Game
    participants: Sequence[Participant]
    deals: Sequence[Deal] = ()


def by_totals(game: Game, people: Sequence[Person]) -> PastGame:
    """A closed game with no deals. The caller sets whichever figures are known."""
    game.totals_only = True
    return PastGame(game, _seat(game, people))


def by_deals(game: Game, people: Sequence[Person], entries: Iterable[object]) -> PastGame:
    """A closed game, scored entry by entry. Raises RuleError for one that its rules refuse."""
    participants, runtime = _seat(game, people), game.runtime
    state, holders = opening_state(runtime.profile, len(people)), range(len(people))
    deals: list[Deal] = []
    for place, entry in enumerate(entries):
        require_room(game, place)
        with located("deals", place):
            fields = scored_fields(runtime, state, entry, holders)
        deals.append(Deal(game=game, position=place + 1, written_at=game.started_at, **fields))
        state = advance(runtime.profile, state, deals[-1].scored)
    game.deal_count = len(deals)
    game.status = Status.FINISHED if state.finished else Status.STOPPED
    apply_state(game, participants, state)
    return PastGame(game, participants, deals)


def store(games: Sequence[PastGame]) -> None:
    Game.objects.bulk_create(past.game for past in games)
    Participant.objects.bulk_create(one for past in games for one in past.participants)
    Deal.objects.bulk_create((deal for past in games for deal in past.deals), batch_size=500)


def _seat(game: Game, people: Sequence[Person]) -> list[Participant]:
    check_different(people)
    game.status = Status.FINISHED
    game.closes_at = game.ended_at = game.ended_at or game.started_at
    return [
        participant_for(person, game=game, position=number, number=number)
        for number, person in enumerate(people)
    ]
