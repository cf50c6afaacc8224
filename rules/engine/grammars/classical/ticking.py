"""Valuing a hand from its ticks. Whatever follows from them, or from the win, is added."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

from ...evidence import Evidence
from ...predicates import Found, Hit, Test
from ...reading import Reading
from ...seats import EAST
from ...tiles import HONOURS, MAJORS, SIMPLES
from ...tilesets import TileSet
from ...words import _
from .boxes import SETS, TOLD_BY_THE_WIN, Box, Card, Condition, least_pungs
from .counting import Counter, Tally
from .shapes import MIXED_SUITS
from .sketch import SHOWN, Sketch, Ticked, refusal
from .table import CONCEALED, Match, match, sift
from .winners import NOT_CONCEALED, NOT_DRAWN, TOO_FEW_DOUBLES, Refusal

_NOT_BOTH = _("{first} and {second} cannot both count.")

_IMPLIES = {
    **dict.fromkeys(("all-honours", "all-terminals", "mixed-terminals"), "all-majors"),
    **dict.fromkeys(("kong-on-kong", "kong-replacement"), "replacement-tile"),
}
_ONE_AT_MOST = (
    {"half-flush", "full-flush", "all-honours", "all-terminals"},
    {"all-honours", "all-terminals", "mixed-terminals"},
    {"all-majors", "all-simples"},
    {"all-majors", "full-flush"},
    {"all-simples", "half-flush"},
    {"little-four-winds", "big-four-winds"},
    {"pair-wait", "one-chance-chow"},
)


def _drawn(given: Evidence) -> bool:
    return given.self_drawn


def _claimed(given: Evidence) -> bool:
    return not given.self_drawn


# What must be so for a predicate to hold: of the win, and of the sets that were counted.
_OF_THE_WIN: Mapping[str, Callable[[Evidence], bool]] = {
    **dict.fromkeys(("replacement-tile", "kong-replacement", "kong-on-kong"), _drawn),
    **dict.fromkeys(("last-discard", "robbed-kong", "robbed-tile"), _claimed),
    "last-wall-tile": _drawn,
    "dealt-complete": lambda given: _drawn(given) and given.seat_wind == EAST,
    "first-draw": lambda given: _drawn(given) and given.seat_wind != EAST,
    "dealers-first-discard": lambda given: (
        _claimed(given) and given.seat_wind != EAST and given.discarder in (None, EAST)
    ),
}
_OF_THE_SETS: Mapping[str, Callable[[Reading], object]] = {
    "closed-hand": lambda read: read.hand.closed,
    "seven-pairs": lambda read: not read.pungs,
    "all-majors": lambda read: not (read.chows or read.pungs & SIMPLES),
    "all-simples": lambda read: not (read.pungs | read.pairs) & MAJORS,
    "all-terminals": lambda read: not (read.pungs | read.pairs) & HONOURS,
    "full-flush": lambda read: not (read.pungs | read.pairs) & HONOURS,
    "little-four-winds": lambda read: (read.pungs & MAJORS).bit_count() >= 3,
    "one-chance-chow": lambda read: read.chows,
    "replacement-tile": lambda read: read.kong_places or read.hand.flowers,
    "kong-on-kong": lambda read: read.kong_places.bit_count() >= 2,
}


class TickedHand:
    """Raises RuleError for ticks that cannot all be true."""

    def __init__(
        self, card: Card, rules: Mapping[str, int], evidence: Evidence, tile_set: TileSet
    ) -> None:
        self._card = card
        self._ticked: Ticked = [
            (box, rules[key]) for key, box in card.boxes.items() if key in rules
        ]
        self._said = {said: (box, n) for box, n in self._ticked for said in _conditions(box)}
        self._predicates = {said.predicate: box for said, (box, _count) in self._said.items()}
        self._check_together()
        self._special = next((box for box, _count in self._ticked if box.is_hand), None)
        self._sketch = Sketch(card, self._ticked, evidence)
        self._is_clean = not self._predicates.keys().isdisjoint({"half-flush", "full-flush"})
        self._reading = self._sketch.reading(tile_set, is_clean=self._is_clean)
        for box, _count in self._ticked:
            self._check_the_win(box)
            self._check_the_sets(box)

    def value(self, counter: Counter) -> list[Tally] | Refusal:
        reading = self._reading
        kept, dropped = sift(list(self._matches()), None)
        tallies = list(counter.specials(reading, kept, dropped))
        count = counter.count(reading, kept, dropped)
        if not self._card.won:
            return [*tallies, count]
        if tallies:
            return [*tallies, count] if reading.regular else tallies
        if reading.regular and not (self._special and self._special.rule.scoring == "calculated"):
            self._check_ordinary(counter)
        if counter.under_minimum(count):
            reason = TOO_FEW_DOUBLES(count=count.doubles, minimum=counter.config.minimum)
            return Refusal(reason, reading, count)
        return [count]

    def _matches(self) -> Iterator[Match]:
        for row, needed, barred in self._card.terms:
            ticked = [(box, count) for box, count in self._ticked if box.rule is row.rule]
            for box, count in ticked:
                # As with tiles, each set has a line, and the flowers share one.
                for times in [1] * count if box.is_set else [count]:
                    doubles = times * (row.rule.doubles or 0)
                    yield Match(row.position, row.rule, [Hit()], times * box.points, doubles)
            if not ticked:
                found = [self._holds(*condition) for condition in needed.items()]
                if all(found) and not any(self._holds(*each) for each in barred.items()):
                    yield match(row, self._reading, found[0])

    def _holds(self, condition: Condition, test: Test) -> Found:
        is_seen = condition.predicate in self._card.told or condition.predicate in SHOWN
        if is_seen and (found := test(self._reading)):
            return found
        return [Hit()] * self._said[condition][1] if condition in self._said else False

    def _check_together(self) -> None:
        for (first, _count), (second, _other) in combinations(self._ticked, 2):
            if first.is_hand and second.is_hand:
                raise refusal(_("Choose one special hand: only the best of them counts."))
            if first.rule is second.rule and first.most == 1:
                raise refusal(_("{rule} counts only once."), rule=first.rule.name)
        clashes = [
            [box for predicate, box in self._predicates.items() if predicate in rivals]
            for rivals in _ONE_AT_MOST
        ]
        clashes += [
            [box, self._said[barred][0]]
            for box, _count in self._ticked
            for barred in box.terms.barred
            if barred in self._said
        ]
        for boxes in clashes:
            if len(boxes) > 1:
                raise refusal(_NOT_BOTH, first=boxes[0].rule.name, second=boxes[1].rule.name)

    def _check_the_win(self, box: Box) -> None:
        reading, rule = self._reading, box.rule
        fits = [_OF_THE_WIN[key](reading.evidence) for key in _OF_THE_WIN.keys() & _keys(box)]
        if not all(fits) or not self._agrees(box, TOLD_BY_THE_WIN):
            raise refusal(_("{rule} does not fit the way that this deal went."), rule=rule.name)
        if rule.exposure in CONCEALED and not reading.hand.closed:
            raise refusal(NOT_CONCEALED.template, rule=rule.name)
        if rule.exposure == "wall" and self._card.won and not reading.self_drawn:
            raise refusal(NOT_DRAWN.template, rule=rule.name)

    def _check_the_sets(self, box: Box) -> None:
        rule = box.rule
        if not self._card.counts_sets or (box.is_hand and rule.is_fixed):
            return
        if box.is_hand:
            # A loser's last set may be the one that lacks its tile.
            least = least_pungs(rule) - (not self._card.won)
            if len(self._sketch.sets) < least:
                template = _("{rule} is valued by its points: count its {least} pungs or kongs.")
                raise refusal(template, rule=rule.name, least=least)
            return
        fits = [_OF_THE_SETS[key](self._reading) for key in _OF_THE_SETS.keys() & _keys(box)]
        if not all(fits) or not self._agrees(box, self._card.told):
            raise refusal(_("{rule} does not fit the sets that are counted."), rule=rule.name)

    def _agrees(self, box: Box, told: frozenset[str]) -> bool:
        return all(
            bool(test(self._reading)) is wanted
            for tests, wanted in ((box.terms.needed, True), (box.terms.barred, False))
            for condition, test in tests.items()
            if condition.predicate in told
        )

    def _check_ordinary(self, counter: Counter) -> None:
        most = 0 if self._reading.evidence.goulash else counter.config.max_chows
        if len(self._reading.chows) > most:
            template = _("Count {least} pungs or kongs: this hand may not have more chows.")
            raise refusal(template, least=SETS - most)
        says_suits = self._is_clean or "all-majors" in self._predicates
        is_asked = self._card.scores("half-flush", "full-flush")
        if counter.config.one_suit_only and is_asked and not says_suits:
            raise refusal(_("{reason} Tick which this one is."), reason=MIXED_SUITS())


def _conditions(box: Box) -> list[Condition]:
    implied = [_IMPLIES[key] for key in _IMPLIES.keys() & box.terms.predicates]
    return [*box.terms.needed, *map(Condition, implied)]


def _keys(box: Box) -> set[str]:
    return {condition.predicate for condition in _conditions(box)}
