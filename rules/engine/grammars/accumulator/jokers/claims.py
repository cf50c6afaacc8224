"""A profile's rules as the search sees them: what each might add, and what stands in its way."""

from collections.abc import Sequence
from typing import NamedTuple

from ....predicates import PREDICATES, Test
from ....reading import Reading
from ..bindings import AccumulatorBinding
from ..interactions import Exclusions, Interaction
from ..matches import Entry, Match, total
from .index import Ways, index_for
from .needs import SETTLED, Condition

_COUNTLESS = 1000  # More times than any hand meets a rule.


class Claim(NamedTuple):
    """That a rule counts. One that repeats has a claim for each time."""

    value: int
    ways: Ways
    bit: int
    rivals: int  # The bits of the claims that never hold beside it.
    spoilers: Ways  # In these hands its rule is sure to be replaced.


def most_from(claims: list[Claim]) -> int:
    """No hand gains more from these, which come dearest first. Of mutual rivals only one adds."""
    most = 0
    circles: list[int] = []  # For each circle of mutual rivals, the claims that could join it.
    for value, _ways, bit, rivals, _spoilers in claims:
        for number, circle in enumerate(circles):
            if circle & bit:
                circles[number] = circle & rivals
                break
        else:
            circles.append(rivals)
            most += value
    return most


class Claims:
    """A rule is settled if the jokers have no say in it. The others are open, and make claims."""

    def __init__(
        self,
        entries: Sequence[Entry],
        interaction: Interaction,
        every_rule: Sequence[AccumulatorBinding],
    ) -> None:
        self._interaction = interaction
        conditions = {rule.id: Condition.of(rule) for rule in every_rule if rule.kind == "score"}
        self.index = index = index_for(tuple(dict.fromkeys(conditions.values())))
        rules = {entry.binding.id: entry.binding for entry in entries}
        self._open = _open_rules(rules)
        self._provisos = {key: tests for key in self._open if (tests := _provisos(rules[key]))}
        self._replaces = _replacements(entries, interaction)

        each = sorted(
            (
                (entry.value * (_COUNTLESS if conditions[key].is_countless else 1), key, ways)
                for entry in entries
                if (key := entry.binding.id) in self._open and entry.value
                for ways in index.ways[conditions[key]]
            ),
            key=lambda claim: -claim[0],
        )
        irreplaceable = set(rules).difference(*self._replaces.values())
        sure = {
            key: index.exact_ways(conditions[key])
            for key in self._open & irreplaceable
            if not rules[key].combines
        }
        self._claims: list[tuple[str, Claim]] = []
        for number, (value, key, ways) in enumerate(each):
            rivals = sum(
                1 << place
                for place, (_value, other, other_ways) in enumerate(each)
                if other in self._replaces[key]
                or key in self._replaces[other]
                or not other_ways & index.compatible[ways]
            )
            spoilers = sum({sure[other] for other in sure if key in self._replaces[other]})
            self._claims.append((key, Claim(value, ways, 1 << number, rivals, spoilers)))

    def for_hand(self, reading: Reading, matches: list[Match]) -> tuple[int, list[Claim]]:
        """From any one reading: what the settled rules give, and the claims that they leave."""
        settled = [match for match in matches if match.entry.binding.id not in self._open]
        kept = self._interaction.sift(settled, [])
        closed = {key for match in kept for key in self._replaces[match.entry.binding.id]}
        for key, provisos in self._provisos.items():
            if any(bool(test(reading)) != wanted for test, wanted in provisos):
                closed.add(key)
        return total(kept), [claim for key, claim in self._claims if key not in closed]


def _open_rules(rules: dict[str, AccumulatorBinding]) -> set[str]:
    """Those that depend on the tiles, and those that such a rule may displace."""
    waiting = [
        rule
        for rule in rules.values()
        if rule.combines
        or rule.stands_in
        or any(used.id not in SETTLED for used in rule.predicates)
    ]
    found = set()
    while waiting:
        if (rule := waiting.pop()).id not in found:
            found.add(rule.id)
            named = {*rule.replaces, *rule.absorbs, *rule.lessens}
            waiting += [
                other
                for other in rules.values()
                if other.id in named or (other.alone and rule.alone)
            ]
    return found


def _provisos(rule: AccumulatorBinding) -> list[tuple[Test, bool]]:
    """Its settled predicates, each with the answer that it must give."""
    asked = [
        (rule.predicate, rule.params, True),
        *((key, {}, True) for key in rule.also),
        *((key, {}, False) for key in rule.unless),
    ]
    return [(PREDICATES[key].bind(given), wanted) for key, given, wanted in asked if key in SETTLED]


def _replacements(entries: Sequence[Entry], interaction: Interaction) -> dict[str, set[str]]:
    """For each rule, those that it does replace: they come after it in the count."""
    found: dict[str, set[str]] = {entry.binding.id: set() for entry in entries}
    if isinstance(interaction, Exclusions):
        later: set[str] = set()
        for entry in reversed(entries):
            if not (rule := entry.binding).stands_in:
                found[rule.id] = later.intersection(rule.replaces)
                later.add(rule.id)
    return found
