"""Paying by a table that turns faan into points."""

from fractions import Fraction
from math import ceil
from typing import Annotated, Literal

from pydantic import Field

from ....errors import RuleError, unknown
from ....profiles import Profile
from ....seats import Seat
from ....settlement import SETTLEMENTS, Win
from ....spec import Amount, Exact, Id, Many
from ....words import Message, _, phrase, say
from .base import AccumulatorSettlement

_MOST_POINTS = 10**13  # So that a whole game of such hands still fits in 64 bits.
_LAAK = phrase("laak", _("{count} laak"))


@SETTLEMENTS.register("payment-table", _("A table of points for each value"))
class PaymentTable(AccumulatorSettlement):
    only_discarder_is_liable = True

    tables: dict[Id, Annotated[Many[Amount], Field(max_length=100)]]  # Row n is for n faan.
    conversion: Id  # The table in use.
    laaks: Many[int] = ()  # The values at which each laak is reached.
    stake: Exact = Fraction(1)
    gun: Literal["full", "half"] = "full"
    robbed_kong_payment: Literal["self_draw", "discard"] = "discard"

    @property
    def rows(self) -> tuple[int, ...]:
        return self.tables[self.conversion]

    def check(self, minimum: int, limit: int | None) -> None:
        super().check(minimum, limit)
        if self.conversion not in self.tables:
            raise unknown(
                "bad-value", _("payment table"), self.conversion, self.tables, "settlement"
            )
        if limit is None or limit >= len(self.rows):
            template = _("The payment table needs a row for every value from 0 up to a limit.")
            raise RuleError("bad-value", template, field="options.payment_table")
        if self.stake <= 0 or max(self.rows) * self.stake > _MOST_POINTS:
            raise RuleError("bad-value", _("This stake is out of range."), field="options.stake")
        for value in range(minimum, limit + 1):
            if (self.rows[value] * self.stake).denominator != 1:
                template = _(
                    "At this stake a hand of {value} faan is not worth whole points. "
                    "Raise the stake or the minimum."
                )
                raise RuleError("conflicting-options", template, field="options.stake", value=value)

    def needs(self, profile: Profile) -> set[str]:
        robbed = {"robbed_kong"} if self.robbed_kong_payment == "self_draw" else set()
        return super().needs(profile) | robbed

    def points(self, value: int) -> int:
        """Only a flower win below the minimum can leave a fraction, which is rounded up."""
        return self.rows[value] if self.stake == 1 else ceil(self.rows[value] * self.stake)

    def shares(self, win: Win, losers: list[Seat]) -> dict[Seat, int]:
        points, evidence = self.points(win.score.value), win.evidence
        if evidence.self_drawn or evidence.discarder is None:
            return dict.fromkeys(losers, 2 * points)
        if evidence.robbed_kong and self.robbed_kong_payment == "self_draw":
            return {evidence.discarder: 2 * points * len(losers)}
        shares = {**dict.fromkeys(losers, points), evidence.discarder: 2 * points}
        return shares if self.gun == "half" else {evidence.discarder: sum(shares.values())}

    def figures(self, value: int) -> dict[str, int]:
        return {"points": self.points(value)}

    def title_of(self, value: int) -> Message | None:
        return _LAAK(count=self.laaks.index(value) + 1) if value in self.laaks else None

    def explain(self) -> list[Message]:
        rows = [f"{value} → {float(row * self.stake):.15g}" for value, row in enumerate(self.rows)]
        sentences = {
            _("Faan are turned into points: {rows}."): True,
            _("On a discard, the discarder alone pays four times the points."): self.gun == "full",
            _("On a discard, the discarder pays twice the points and the others once."): (
                self.gun == "half"
            ),
            _("On a self-draw, everyone pays twice the points."): True,
            _("A player whose kong is robbed pays all that a self-draw would bring."): (
                self.robbed_kong_payment == "self_draw"
            ),
        }
        told = [say(sentence, rows=rows) for sentence, holds in sentences.items() if holds]
        return [*told, *super().explain()]
