"""Closing a Riichi game: leftover deposits, uma and oka."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from ...errors import RuleError
from ...profiles import Profile
from ...progression import RANKINGS, GameState, Ranking, Standing
from ...progression.rankings import shared_places
from ...spec import Many, Points
from ...words import Message, _, say

_THOUSAND = 1000  # Results are written in thousands, and a deposit is split one at a time.


@RANKINGS.register("uma", _("Uma and oka"))
class Uma(Ranking):
    unit = _THOUSAND

    return_points: Points
    uma: Many[Points]
    tie_break: Literal["share", "seat_order"] = "share"
    tie_remainder: Literal["drop", "seat_order"] = "drop"
    leftover_deposits: Literal["first", "lost"] = "first"
    result_rounding: Literal[1, 1000] = 1

    def check(self, profile: Profile) -> None:
        if len(self.uma) != profile.seats or sum(self.uma) != 0:
            template = _("Give the uma of {seats} places, adding up to 0.")
            raise RuleError("bad-value", template, field="options.uma", seats=profile.seats)
        if self.return_points < profile.starting_points:
            template = _("The points to return cannot be fewer than the starting points.")
            raise RuleError("conflicting-options", template, field="options.return_points")

    def close(self, state: GameState, opening: int) -> Standing:
        places = self._places(state.balances)
        leaders = [player for player, place in enumerate(places) if place == 1]
        final = list(state.balances)
        if self.leftover_deposits == "first":
            for player, share in zip(
                leaders, self._split_pot(state.pot, len(leaders)), strict=True
            ):
                final[player] += share

        totals = self._rounded(final, leaders)
        # Uma has no figure for a fifth place, so a table that takes turns plays for points alone.
        bonuses = self._bonuses(places, opening) if len(places) == len(self.uma) else None
        for player in range(len(totals)):
            totals[player] += bonuses[player] - self.return_points if bonuses else -opening
        for player, points in state.deferred:
            totals[player] -= points
        return Standing(final, places, [Fraction(total, _THOUSAND) for total in totals])

    def _places(self, balances: Sequence[int]) -> list[int]:
        places = shared_places(balances)
        if self.tie_break == "share":
            return places
        return [place + places[:player].count(place) for player, place in enumerate(places)]

    def _split(self, points: int, among: int) -> list[int]:
        if self.tie_remainder == "drop" or not points % among:
            return [int(Fraction(points, among))] * among
        hundreds, rest = divmod(points // 100, among)
        return [100 * (hundreds + (turn < rest)) for turn in range(among)]

    def _split_pot(self, pot: int, among: int) -> list[int]:
        if self.tie_remainder == "drop" or pot % _THOUSAND:
            return self._split(pot, among)
        return [share * (pot // _THOUSAND) for share in self._split(_THOUSAND, among)]

    def _rounded(self, final: Sequence[int], leaders: Sequence[int]) -> list[int]:
        step = self.result_rounding
        totals = [(abs(n) + step // 2) // step * step * (1 if n >= 0 else -1) for n in final]
        absorbed = self._split(sum(final) - sum(totals), len(leaders))
        for player, share in zip(leaders, absorbed, strict=True):
            totals[player] += share
        return totals

    def _bonuses(self, places: Sequence[int], opening: int) -> dict[int, int]:
        oka = (self.return_points - opening) * len(places)
        by_place = [self.uma[0] + oka, *self.uma[1:]]
        bonuses: dict[int, int] = {}
        for place in set(places):
            tied = [player for player, own in enumerate(places) if own == place]
            shares = self._split(sum(by_place[place - 1 : place - 1 + len(tied)]), len(tied))
            bonuses.update(zip(tied, shares, strict=True))
        return bonuses

    def explain(self) -> list[Message]:
        sentences = {
            _("A result is the final balance less {back:,}, plus uma, in thousands."): True,
            _("The uma by place is {uma}. First place also takes any oka."): True,
            _("Players who tie share the uma of their places."): self.tie_break == "share",
            _("Of players who tie, the earlier first seat ranks higher."): self.tie_break
            != "share",
            _("Leftover deposits go to first place."): self.leftover_deposits == "first",
            _("Leftover deposits go to nobody."): self.leftover_deposits == "lost",
            _("Balances are first rounded to whole thousands."): self.result_rounding > 1,
        }
        figures = {"back": self.return_points, "uma": list(self.uma)}
        return [say(sentence, **figures) for sentence, holds in sentences.items() if holds]
