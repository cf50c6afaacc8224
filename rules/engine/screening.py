"""Skipping the rules that a reading plainly cannot meet.

Most of a ruleset is about rare hands. Readings fall into a few hundred rough outlines, and for
each outline the rules still worth trying are worked out once. A predicate that is missing from
the table is always tried, so the table can only save time.
"""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from .profiles import Binding
from .reading import Reading
from .tiles import DRAGONS, HONOURS, MAJORS, SIMPLES, SUITS, WINDS, ranks

T = TypeVar("T")

_CHARACTERS, _DOTS, _BAMBOO = SUITS
_MIDDLE = ranks(4, 5, 6)


class Outline(NamedTuple):
    regular: bool
    chows: int
    pungs: int
    kong: bool
    concealed_pung: bool
    dragon_pung: bool
    wind_pung: bool
    simple_pung: bool
    major_pung: bool
    honour_pair: bool
    majors: bool
    middles: bool
    chow_twice: bool
    suits: int
    self_drawn: bool
    riichi: bool
    rare_event: bool


def outline_of(reading: Reading) -> tuple[object, ...]:
    """The fields of its `Outline`. A plain tuple is much quicker to make."""
    kinds, chows, pungs, evidence = reading.kinds, reading.chows, reading.pungs, reading.evidence
    return (
        reading.regular,
        len(chows),
        reading.pung_places.bit_count(),
        reading.kong_places > 0,
        reading.concealed_places > 0,
        pungs & DRAGONS > 0,
        pungs & WINDS > 0,
        pungs & SIMPLES > 0,
        pungs & MAJORS > 0,
        reading.pairs & HONOURS > 0,
        kinds & MAJORS > 0,
        kinds & _MIDDLE > 0,
        len(set(chows)) < len(chows),
        (kinds & _CHARACTERS > 0) + (kinds & _DOTS > 0) + (kinds & _BAMBOO > 0),
        reading.self_drawn,
        evidence.riichi is not None,
        evidence.first_turn
        or evidence.last_tile
        or evidence.robbed_kong
        or evidence.replacement_tile is not None,
    )


_NEEDS: list[tuple[Callable[[Outline], object], str]] = [
    (lambda o: not o.regular, "seven-pairs thirteen-orphans"),
    (lambda o: not o.pungs, "all-chows pinfu"),
    (lambda o: o.pungs >= 3, "all-pungs triple-pung three-shifted-pungs four-shifted-pungs"),
    (lambda o: o.chow_twice, "two-identical-chows three-identical-chows identical-chows-twice"),
    (lambda o: o.kong, "kongs"),
    (lambda o: o.concealed_pung, "concealed-pungs"),
    (lambda o: o.pungs, "pung-of each-set"),
    (lambda o: o.dragon_pung, "dragon-pung"),
    (lambda o: o.wind_pung, "wind-pung seat-wind-pung round-wind-pung"),
    (lambda o: o.dragon_pung and o.pungs > 1, "little-three-dragons big-three-dragons"),
    (lambda o: o.wind_pung and o.pungs > 2, "little-four-winds big-four-winds"),
    (lambda o: o.honour_pair, "valued-pair double-wind-pair"),
    (lambda o: not o.majors, "all-simples"),
    (lambda o: not o.middles, "outside-hand pure-outside-hand all-majors all-terminals"),
    (lambda o: o.majors and o.middles, "pure-straight mixed-straight"),
    (lambda o: o.chows >= 3, "pure-straight mixed-straight mixed-triple-chow mixed-shifted-chows"),
    (lambda o: not o.suits, "all-honours"),
    (lambda o: o.suits <= 1, "half-flush full-flush all-green nine-gates pure-nine-gates"),
    (lambda o: o.suits == 3, "mixed-triple-chow all-types"),
    (lambda o: not o.regular, "seven-shifted-pairs honours-and-knitted knitted-straight"),
    (lambda o: not o.pungs, "chows-or-knitted"),
    (lambda o: o.pungs <= 1, "four-identical-chows four-shifted-chows"),
    (lambda o: o.pungs <= 1 and o.majors, "pure-terminal-chows mixed-terminal-chows"),
    (lambda o: o.pungs >= 2, "double-pung terminal-pungs little-triple-pung"),
    (lambda o: o.pungs >= 3 and o.suits == 3, "mixed-shifted-pungs"),
    (lambda o: o.kong, "exact-kongs"),
    (lambda o: o.dragon_pung and o.pungs > 1, "two-dragon-pungs"),
    (lambda o: o.wind_pung and o.pungs > 1, "little-three-winds big-three-winds"),
    (lambda o: not o.middles, "mixed-terminals"),
    (lambda o: o.suits == 2, "two-suits"),
    (lambda o: o.suits == 3, "mixed-shifted-chows"),
    (lambda o: o.self_drawn, "self-draw"),
    (lambda o: not o.self_drawn, "on-discard"),
    (lambda o: o.riichi, "riichi double-riichi open-riichi ura-dora"),
    (
        lambda o: o.rare_event,
        (
            "last-tile last-wall-tile last-discard replacement-tile kong-replacement kong-on-kong "
            "robbed-kong dealt-complete first-draw before-first-draw dealers-first-discard"
        ),
    ),
]
MIGHT_HOLD = {
    key: [needed for needed, others in _NEEDS if key in others.split()]
    for _needed, keys in _NEEDS
    for key in keys.split()
}


def might_match(rule: Binding, outline: Outline) -> bool:
    """False only if no reading of a winning hand with this outline meets the rule."""
    if rule.predicate == "each-set" and not _has_set(outline, **rule.params):
        return False
    if rule.predicate == "concealed-pungs" and rule.params["count"] > outline.pungs:
        return False
    keys = (rule.predicate, *rule.also)
    return all(needed(outline) for key in keys for needed in MIGHT_HOLD.get(key, ()))


def _has_set(outline: Outline, form: str, tiles: str = "any", concealed: bool = False) -> bool:
    has_tiles = {"any": True, "simple": outline.simple_pung, "major": outline.major_pung}[tiles]
    has_form = outline.kong or form != "kong"
    return has_tiles and has_form and (outline.concealed_pung or not concealed)


class Screen(Generic[T]):
    """Holds anything that stands for a rule, and gives back what is worth trying, in order."""

    def __init__(self, entries: Iterable[tuple[Binding, T]]) -> None:
        self._entries = list(entries)
        self._by_outline: dict[tuple[object, ...], list[T]] = {}

    def worth_trying(self, reading: Reading) -> list[T]:
        key = outline_of(reading)
        found = self._by_outline.get(key)
        if found is None:
            outline = Outline._make(key)
            found = [entry for rule, entry in self._entries if might_match(rule, outline)]
            self._by_outline[key] = found
        return found
