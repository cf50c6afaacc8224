"""Counting one reading: its yakuman, or else its yaku, dora and fu."""

from collections.abc import Sequence
from typing import NamedTuple

from ...predicates import PREDICATES, Found
from ...reading import Reading
from ...scorer import REPLACED, STOPPED, Rule
from ...screening import Screen
from ...words import Message, _, phrase
from .spec import RiichiBinding, RiichiConfig
from .values import YAKUMAN, base_points, round_up

UNIT_OF = {"yakuman": "yakuman", "yaku": "han", "dora": "han", "fu": "fu"}  # In counting order.

_UNDER_YAKUMAN = phrase("under-yakuman", _("Only the highest yakuman counts"))


class Entry:
    """A rule as it counts in a closed hand, or in an open one."""

    __slots__ = (
        "alone", "concerns", "counts", "double_form", "each", "id", "name", "qualifies",
        "replaces", "stops", "test", "unit", "value",
    )  # fmt: skip

    def __init__(self, rule: Rule[RiichiBinding], value: int) -> None:
        binding = rule.binding
        self.test, self.value = rule.test, value
        self.id, self.name = binding.id, binding.name
        self.counts, self.unit = binding.counts, UNIT_OF[binding.counts]
        self.concerns = PREDICATES[binding.predicate].concerns
        self.each = binding.counts in ("dora", "fu")
        self.qualifies = not self.each and not binding.needs_yaku
        self.alone = binding.alone
        self.replaces = binding.replaces
        self.stops = binding.action == "stop"
        self.double_form = binding.double_form


Match = tuple[Entry, Found, int]  # With what it adds to the count.
Dropped = list[tuple[Match, Message]]


class Count(NamedTuple):
    """Counts compare as the rules rank them: by payment, then true yakuman, han and fu."""

    base: int
    yakuman: int
    han: int
    fu: int
    matches: Sequence[Match] = ()
    dropped: Sequence[tuple[Match, Message]] = ()


class Counter:
    """The rules that can apply to closed hands, or those for open ones."""

    def __init__(
        self,
        rules: Sequence[Rule[RiichiBinding]],
        config: RiichiConfig,
        *,
        closed: bool,
        rounds: bool,
    ) -> None:
        self.config = config
        self.rounds_fu = rounds
        in_order = [
            (rule.binding, Entry(rule, value))
            for counts in UNIT_OF
            for rule in rules
            if rule.binding.counts == counts
            and (value := rule.binding.closed if closed else rule.binding.open) is not None
        ]
        self.entries = {entry.id: entry for _binding, entry in in_order}
        self._screen = Screen(in_order)

    def count(self, reading: Reading) -> Count | None:
        matches: list[Match] = [
            (
                entry,
                found,
                entry.value * len(found) if entry.each and found is not True else entry.value,
            )
            for entry in self._screen.worth_trying(reading)
            if (found := entry.test(reading))
        ]
        if self.config.double_yakuman:
            matches = [_in_double_form(match, reading) for match in matches]
        return self.best(matches)

    def best(self, matches: list[Match], fu: int = 0) -> Count | None:
        """None if there is no yaku. `fu` is given where a table has counted those itself."""
        has_yaku = has_loner = False
        for entry, _found, _value in matches:
            if entry.qualifies:
                has_yaku = True
                has_loner |= entry.alone
        if not has_yaku:
            return None
        if matches[0][0].counts == "yakuman":
            return self._of_yakuman([match for match in matches if match[0].counts == "yakuman"])
        if not has_loner:
            return self._of_han(matches, fu)
        minipoints = [match for match in matches if match[0].counts == "fu"]
        counts = [self._of_han([match, *minipoints], fu) for match in matches if match[0].alone]
        together = self.best([match for match in matches if not match[0].alone], fu)
        return max([*counts, together] if together else counts, key=lambda count: count[:4])

    def _of_yakuman(self, matches: list[Match]) -> Count:
        kept, dropped = _sift(matches)
        if not self.config.multiple_yakuman:
            highest = max(kept, key=lambda match: match[2])
            dropped += [(match, _UNDER_YAKUMAN()) for match in kept if match is not highest]
            kept = [highest]
        count = sum(value for _entry, _found, value in kept)
        return Count(count * YAKUMAN, count, 0, 0, kept, dropped)

    def _of_han(self, matches: list[Match], given_fu: int) -> Count:
        kept, dropped = _sift(matches)
        han, fu, rounds = 0, 0, self.rounds_fu
        for entry, _found, value in kept:
            if entry.unit == "han":
                han += value
            else:
                fu += value
                rounds = rounds and not entry.stops
        fu = given_fu or (round_up(fu, 10) if rounds else fu)
        return Count(base_points(han, fu, self.config), 0, han, fu, kept, dropped)


def _in_double_form(match: Match, reading: Reading) -> Match:
    entry, found, value = match
    doubles = entry.double_form and PREDICATES[entry.double_form].bind({})(reading)
    return (entry, found, 2 * value) if doubles else match


def _sift(matches: list[Match]) -> tuple[list[Match], Dropped]:
    """Leave out what another match replaces, and what follows a "stop" among its own sort."""
    excluding = [entry for entry, _found, _value in matches if entry.replaces or entry.stops]
    if not excluding:
        return matches, []
    replacers = {key: entry for entry in excluding for key in entry.replaces}
    stoppers: dict[str, Entry] = {}
    kept, dropped = [], []
    for match in matches:
        entry = match[0]
        if entry.id not in replacers and entry.counts not in stoppers:
            kept.append(match)
            if entry.stops:
                stoppers[entry.counts] = entry
        elif entry.unit != "fu":  # Nobody misses the fu that a hand never had.
            why = REPLACED if entry.id in replacers else STOPPED
            cause = replacers.get(entry.id) or stoppers[entry.counts]
            dropped.append((match, why(rule=cause.name)))
    return kept or matches[:1], dropped
