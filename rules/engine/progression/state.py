"""The state of a game, and the stored results of which it is a fold.

Both speak of *players*, numbered from 0 in their first seats. A player's seat is state.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from ..results import Score, Transfer
from ..seats import TABLE, Seat

RESULT_FORMAT = 1


class GameState(NamedTuple):
    balances: tuple[int, ...]  # By player.
    chairs: tuple[int, ...]  # Who sits in each, going round the table.
    bench: tuple[int, ...] = ()  # Players who wait for their turn to sit in.
    dealer_chair: int = 0
    round: int = 0
    deals_played: int = 0
    counters: int = 0
    pot: int = 0  # Deposits on the table, in points.
    dealer_streak: int = 0
    dealer_wins: int = 0
    goulash: bool = False
    offences: tuple[tuple[int, str], ...] = ()  # Player and reason.
    deferred: tuple[tuple[int, int], ...] = ()  # Player and points off their result.
    finished: bool = False

    @property
    def dealer(self) -> int:
        return self.chairs[self.dealer_chair]

    @property
    def round_wind(self) -> int:
        return self.round % 4

    @property
    def turn(self) -> int:
        """How many times the deal has passed."""
        return self.round * len(self.chairs) + self.dealer_chair

    @property
    def seating(self) -> tuple[int, ...]:
        """The player in each seat, East first."""
        return self.chairs[self.dealer_chair :] + self.chairs[: self.dealer_chair]

    def seat_of(self, player: int) -> Seat:
        return self.seating.index(player)


class ScoredHand(NamedTuple):
    player: int
    score: Score
    discarder: int | None = None
    liable: int | None = None

    def to_json(self) -> dict[str, Any]:
        data = {"player": self.player, "from": self.discarder, "liable": self.liable}
        return {**data, "score": self.score.to_json()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["player"], Score.from_json(data["score"]), data["from"], data["liable"])


class DealResult(NamedTuple):
    """One entry as it was scored. The fold reads nothing else, so history needs no rescoring."""

    outcome: str  # Usually the entry's, but three claims on a tile can make a win an abort.
    transfers: Sequence[Transfer] = ()
    wins: Sequence[ScoredHand] = ()
    others: Sequence[ScoredHand] = ()  # Hands that scored without winning.
    ready: Sequence[int] = ()
    reason: str | None = None
    offender: int | None = None
    sequel: str | None = None  # Of a penalty: what became of the deal.
    deferred: int = 0

    @property
    def winners(self) -> list[int]:
        return [win.player for win in self.wins]

    @property
    def ends_deal(self) -> bool:
        return self.outcome != "transfer" and self.sequel != "play_on"

    def without_secrets(self) -> Self:
        """For those who may see the game, but not the card that it was played on."""
        wins = [win._replace(score=win.score.without_secrets()) for win in self.wins]
        return self._replace(wins=wins)

    def renumbered(self, numbers: Sequence[int]) -> Self:
        """The same result, with each player n as `numbers[n]`."""
        new: dict[Any, Any] = {TABLE: TABLE, None: None, **dict(enumerate(numbers))}

        def hands(scored: Sequence[ScoredHand]) -> list[ScoredHand]:
            return [
                ScoredHand(new[player], score, new[discarder], new[liable])
                for player, score, discarder, liable in scored
            ]

        return self._replace(
            transfers=[
                Transfer(new[payer], new[payee], amount, reason)
                for payer, payee, amount, reason in self.transfers
            ],
            wins=hands(self.wins),
            others=hands(self.others),
            ready=[new[player] for player in self.ready],
            offender=new[self.offender],
        )

    def to_json(self) -> dict[str, Any]:
        return {
            **self._asdict(),
            "format": RESULT_FORMAT,
            "transfers": [
                {"from": _name(payer), "to": _name(payee), "amount": amount, "reason": reason}
                for payer, payee, amount, reason in self.transfers
            ],
            "wins": [hand.to_json() for hand in self.wins],
            "others": [hand.to_json() for hand in self.others],
            "ready": list(self.ready),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            outcome=data["outcome"],
            transfers=[
                Transfer(_party(paid["from"]), _party(paid["to"]), paid["amount"], paid["reason"])
                for paid in data["transfers"]
            ],
            wins=[ScoredHand.from_json(hand) for hand in data["wins"]],
            others=[ScoredHand.from_json(hand) for hand in data["others"]],
            ready=data["ready"],
            reason=data["reason"],
            offender=data["offender"],
            sequel=data["sequel"],
            deferred=data["deferred"],
        )


def _name(party: int) -> int | str:
    return "table" if party == TABLE else party


def _party(name: int | str) -> int:
    return TABLE if isinstance(name, str) else name
