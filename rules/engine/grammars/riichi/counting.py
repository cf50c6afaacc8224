"""Counting one reading: its yakuman, or else its yaku, dora and fu."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...predicates import PREDICATES, Found, Test
from ...reading import Reading
from ...scorer import REPLACED, STOPPED, Rule
from ...words import Message, _, phrase
from .spec import RiichiBinding, RiichiConfig
from .values import YAKUMAN, base_points, round_up

_UNDER_YAKUMAN = phrase("under-yakuman", _("Only the highest yakuman counts"))


class Entry(NamedTuple):
    """A rule with its value in a closed hand, or in an open one."""

    test: Test
    rule: Rule[RiichiBinding]
    value: int


class Match(NamedTuple):
    rule: Rule[RiichiBinding]
    found: Found
    value: int


class Count(NamedTuple):
    """Counts compare as the rules rank them: by payment, then true yakuman, han and fu."""

    base: int
    yakuman: int
    han: int
    fu: int
    matches: Sequence[Match]
    dropped: Sequence[tuple[Match, Message]]


class Counter:
    """The rules that can apply to closed hands, or those for open ones."""

    def __init__(self, rules: Sequence[Rule[RiichiBinding]], config: RiichiConfig, *, closed: bool):
        self.config = config
        self.stages: dict[str, list[Entry]] = {"yakuman": [], "yaku": [], "dora": [], "fu": []}
        for rule in rules:
            value = rule.binding.closed if closed else rule.binding.open
            if value is not None and rule.binding.counts in self.stages:
                self.stages[rule.binding.counts].append(Entry(rule.test, rule, value))

    def matches(self, stage: str, reading: Reading) -> list[Match]:
        return [
            Match(rule, found, value if found is True else value * len(found))
            if stage in ("dora", "fu")
            else Match(rule, found, value)
            for test, rule, value in self.stages[stage]
            if (found := test(reading))
        ]

    def counts(self, reading: Reading, *, rounds_fu: bool) -> Iterator[Count]:
        """Nothing if the reading has no yaku."""
        yakuman, yaku = self.matches("yakuman", reading), self.matches("yaku", reading)
        if all(match.rule.binding.needs_yaku for match in yakuman + yaku):
            return
        if yakuman:
            yield self.of_yakuman([self._in_double_form(match, reading) for match in yakuman])
            return
        fu = self.matches("fu", reading)
        for match in [match for match in yaku if match.rule.binding.alone]:
            yaku.remove(match)
            yield self.of_han([match], [], fu, rounds_fu=rounds_fu)
        if yaku:
            yield self.of_han(yaku, self.matches("dora", reading), fu, rounds_fu=rounds_fu)

    def _in_double_form(self, match: Match, reading: Reading) -> Match:
        form = match.rule.binding.double_form
        if self.config.double_yakuman and form and PREDICATES[form].bind({})(reading):
            return match._replace(value=2 * match.value)
        return match

    def of_yakuman(self, matches: list[Match]) -> Count:
        kept, dropped = sift(matches)
        if not self.config.multiple_yakuman:
            highest = max(kept, key=lambda match: match.value)
            dropped += [(match, _UNDER_YAKUMAN()) for match in kept if match is not highest]
            kept = [highest]
        count = sum(match.value for match in kept)
        return Count(count * YAKUMAN, count, 0, 0, kept, dropped)

    def of_han(
        self, yaku: list[Match], dora: list[Match], fu: list[Match], *, rounds_fu: bool
    ) -> Count:
        kept, dropped = sift(yaku + dora + fu)
        han = minipoints = 0
        for rule, _found, value in kept:
            if rule.binding.counts == "fu":
                minipoints += value
                rounds_fu = rounds_fu and rule.binding.action != "stop"
            else:
                han += value
        minipoints = round_up(minipoints, 10) if rounds_fu else minipoints
        return Count(base_points(han, minipoints, self.config), 0, han, minipoints, kept, dropped)


def sift(matches: list[Match]) -> tuple[list[Match], list[tuple[Match, Message]]]:
    """Leave out what another match replaces, and what follows a "stop" among its own sort."""
    replacers = {
        key: match.rule.binding for match in matches for key in match.rule.binding.replaces
    }
    stoppers: dict[str, RiichiBinding] = {}
    kept, dropped = [], []
    for match in matches:
        binding = match.rule.binding
        if binding.id in replacers:
            dropped.append((match, REPLACED(rule=replacers[binding.id].name)))
        elif binding.counts in stoppers:
            dropped.append((match, STOPPED(rule=stoppers[binding.counts].name)))
        else:
            kept.append(match)
            if binding.action == "stop":
                stoppers[binding.counts] = binding
    return kept or matches[:1], dropped
