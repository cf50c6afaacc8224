"""Skipping the rules that a reading plainly cannot meet.

Most of a ruleset is about rare hands. Readings fall into a few hundred rough outlines, and for
each outline the rules still worth trying are worked out once. A predicate that is missing from
the table is always tried, so the table can only save time.
"""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from .groups import Trait
from .notation import parse_tiles
from .profiles import Binding
from .reading import Reading
from .tiles import DRAGONS, kinds_of

T = TypeVar("T")


class Outline(NamedTuple):
    regular: bool
    two_sided: bool
    chows: int
    chow_twice: bool
    pungs: int
    concealed_pungs: int
    self_drawn: bool
    riichi: str | None
    rare_event: bool
    traits: int

    def has(self, trait: Trait) -> bool:
        return bool(self.traits & trait.value)

    @property
    def suits(self) -> int:
        return sum(map(self.has, (Trait.CHARACTERS, Trait.DOTS, Trait.BAMBOO)))


def outline_of(reading: Reading) -> tuple[object, ...]:
    """The fields of its `Outline`. A plain tuple is much quicker to make."""
    chows, evidence = reading.chows, reading.evidence
    return (
        reading.regular,
        reading.wait == "two-sided",
        len(chows),
        len({*chows}) < len(chows),
        reading.pung_places.bit_count(),
        reading.concealed_places.bit_count(),
        reading.self_drawn,
        evidence.riichi,
        evidence.first_turn
        or evidence.last_tile
        or evidence.robbed_kong
        or evidence.replacement_tile is not None,
        reading.traits,
    )


_NEEDS: list[tuple[Callable[[Outline], object], str]] = [
    (lambda o: not o.regular, "seven-pairs thirteen-orphans"),
    (lambda o: not o.pungs, "all-chows pinfu"),
    (lambda o: o.pungs >= 3, "all-pungs triple-pung three-shifted-pungs four-shifted-pungs"),
    (lambda o: o.chow_twice, "two-identical-chows three-identical-chows identical-chows-twice"),
    (lambda o: o.has(Trait.KONG), "kongs"),
    (lambda o: o.pungs, "pung-of"),
    (lambda o: o.has(Trait.DRAGON_PUNG), "dragon-pung"),
    (lambda o: o.has(Trait.WIND_PUNG), "wind-pung seat-wind-pung round-wind-pung"),
    (lambda o: o.has(Trait.DRAGON_PUNG) and o.pungs > 1, "little-three-dragons big-three-dragons"),
    (lambda o: o.has(Trait.WIND_PUNG) and o.pungs > 2, "little-four-winds big-four-winds"),
    (lambda o: o.has(Trait.HONOUR_PAIR), "valued-pair double-wind-pair"),
    (lambda o: not o.has(Trait.MAJORS), "all-simples"),
    (lambda o: not o.has(Trait.MIDDLES), "outside-hand pure-outside-hand all-majors all-terminals"),
    (lambda o: o.has(Trait.MAJORS) and o.has(Trait.MIDDLES), "pure-straight mixed-straight"),
    (lambda o: o.chows >= 3, "pure-straight mixed-straight mixed-triple-chow mixed-shifted-chows"),
    (lambda o: not o.suits, "all-honours"),
    (lambda o: o.suits <= 1, "half-flush full-flush all-green nine-gates pure-nine-gates"),
    (lambda o: o.suits == 3, "mixed-triple-chow all-types"),
    (lambda o: not o.regular, "seven-shifted-pairs honours-and-knitted knitted-straight"),
    (lambda o: not o.pungs, "chows-or-knitted"),
    (lambda o: o.pungs <= 1, "four-identical-chows four-shifted-chows"),
    (lambda o: o.pungs <= 1 and o.has(Trait.MAJORS), "pure-terminal-chows mixed-terminal-chows"),
    (lambda o: o.pungs >= 2, "double-pung terminal-pungs little-triple-pung"),
    (lambda o: o.pungs >= 3 and o.suits == 3, "mixed-shifted-pungs"),
    (lambda o: o.has(Trait.KONG), "exact-kongs"),
    (lambda o: o.has(Trait.DRAGON_PUNG) and o.pungs > 1, "two-dragon-pungs"),
    (lambda o: o.has(Trait.WIND_PUNG) and o.pungs > 1, "little-three-winds big-three-winds"),
    (lambda o: not o.has(Trait.MIDDLES), "mixed-terminals"),
    (lambda o: o.suits == 2, "two-suits"),
    (lambda o: o.suits == 3, "mixed-shifted-chows"),
    (lambda o: o.two_sided, "pinfu two-sided-wait"),
    (lambda o: not o.two_sided, "narrow-wait pair-wait one-chance-chow"),
    (lambda o: o.self_drawn, "self-draw"),
    (lambda o: not o.self_drawn, "on-discard"),
    (lambda o: o.riichi, "riichi open-riichi ura-dora"),
    (lambda o: o.riichi == "double", "double-riichi"),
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
    if (given := MIGHT_HOLD_WITH.get(rule.predicate)) and not given(outline, **rule.params):
        return False
    keys = (rule.predicate, *rule.also)
    return all(needed(outline) for key in keys for needed in MIGHT_HOLD.get(key, ()))


def _has_set(
    outline: Outline, form: str, tiles: str = "any", concealed: bool | None = None
) -> bool:
    traits = {"kong": Trait.KONG, "simple": Trait.SIMPLE_PUNG, "major": Trait.MAJOR_PUNG}
    exposed = outline.pungs - outline.concealed_pungs
    sets = {None: outline.pungs, True: outline.concealed_pungs, False: exposed}[concealed]
    return sets > 0 and all(outline.has(traits[sort]) for sort in (form, tiles) if sort in traits)


def _has_pung_of(outline: Outline, tiles: str) -> bool:
    return outline.has(Trait.DRAGON_PUNG) or bool(kinds_of(parse_tiles(tiles)) & ~DRAGONS)


# What a predicate needs, where that depends on its parameters.
MIGHT_HOLD_WITH: dict[str, Callable[..., bool]] = {
    "each-set": _has_set,
    "pung-of": _has_pung_of,
    "concealed-pungs": lambda outline, count: outline.concealed_pungs >= count,
}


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
