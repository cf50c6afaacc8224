"""The boxes of a score card: what a table can tick, and what it need not be asked."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from ...jsontext import canonical_json
from ...predicates import PREDICATES, Test
from ...profiles import Profile
from .spec import COUNTED, ClassicalBinding
from .table import Row, RuleTable

# A rule with two values has a second box, whose key is its ID, a colon and one of these.
Variant = Literal["", "concealed", "major", "halved"]

SETS = 4
PAIR_PREDICATES = ("dragon-pair", "seat-wind-pair", "round-wind-pair")
TOLD_BY_THE_WIN = frozenset(
    {"win", "dealer", "self-draw", "on-discard", "goulash", "dealers-run", "flowers-in-use"}
)
_TOLD_BY_SETS = frozenset(
    {"each-set", "kongs", "exact-kongs", "hidden-kongs", "hidden-sets", "concealed-pungs"}
    | {"exact-concealed-pungs", "concealed-pungs-or-kongs"}
)
_TOLD_BY_ALL_SETS = frozenset({"all-pungs", "all-chows", "has-chow", "each-chow", "regular-shape"})
_TOLD_BY_DRAGONS = frozenset({"two-dragon-pungs", "little-three-dragons", "big-three-dragons"})
_FLOWERS = frozenset(
    {"each-flower", "own-flower", "other-flower", "own-flower-and-season"}
    | {"flower-set", "eight-flowers"}
)
_MOST = {
    **dict.fromkeys(("each-set", "each-chow", "pung-of", "wind-pung", "honour-pung"), SETS),
    "dragon-pung": 3,
    "dragon-pair": 3,
    "each-flower": 8,
    "other-flower": 6,
}
_SORTS_OF_SET = {(form, tiles) for form in ("pung", "kong") for tiles in ("simple", "major")}


class Condition(NamedTuple):
    """A predicate with its parameters. Two rules may share one."""

    predicate: str
    params: str = "{}"


class Terms(NamedTuple):
    """A rule, taken apart."""

    row: Row
    needed: dict[Condition, Test]  # Its main predicate comes first.
    barred: dict[Condition, Test]

    @property
    def predicates(self) -> set[str]:
        return {condition.predicate for condition in self.needed}


class Box(NamedTuple):
    terms: Terms
    variant: Variant
    points: int
    most: int
    is_hand: bool  # It names the whole hand, so only one such can be ticked.
    is_set: bool  # It counts pungs or kongs of one sort.

    @property
    def rule(self) -> ClassicalBinding:
        return self.terms.row.rule

    @property
    def key(self) -> str:
        return f"{self.rule.id}:{self.variant}" if self.variant else self.rule.id


class Card:
    """All that a winner can score, or all that a loser can."""

    def __init__(self, profile: Profile, table: RuleTable, *, won: bool) -> None:
        self.won = won
        self._has_flowers = profile.tile_set.flowers
        self.terms = [
            terms
            for terms in map(_terms, sorted(_rows(table, won=won), key=lambda row: row.position))
            if self._has_flowers or not terms.predicates & _FLOWERS
        ]
        self._plain = {terms.row.rule.predicate for terms in self.terms if len(terms.needed) == 1}
        self._sets = _set_rules([terms.row.rule for terms in self.terms])
        self.counts_sets = len(self._sets) == len(_SORTS_OF_SET)
        self.boxes = {box.key: box for terms in self.terms for box in self._boxes(terms)}

    @cached_property
    def told(self) -> frozenset[str]:
        """The predicates that the win, or the other boxes, answer either way."""
        told = TOLD_BY_THE_WIN
        if self.counts_sets:
            told |= _TOLD_BY_SETS | _TOLD_BY_ALL_SETS if self.won else _TOLD_BY_SETS
        if self.scores("dragon-pung", "dragon-pair"):
            told |= _TOLD_BY_DRAGONS
        if self.scores("each-flower") or not self._has_flowers:
            told |= {"no-flowers"}
        return told

    def scores(self, *predicates: str) -> bool:
        """Whether each of these has a rule to itself."""
        return self._plain.issuperset(predicates)

    def _boxes(self, terms: Terms) -> Iterator[Box]:
        rule = terms.row.rule
        # A rule that was raised to a limit hand gives a loser only its points and doubles.
        adds = rule.points is not None or bool(rule.doubles)
        is_hand = rule.is_special or (rule.is_fixed and (self.won or not adds))
        most = 1 if is_hand else self._most(rule)
        box = Box(terms, "", rule.points or 0, most, is_hand, rule.id in self._sets)
        yield box
        if is_hand:
            if rule.exposure == "half":
                yield box._replace(variant="halved")
        elif rule.concealed_points is not None:
            yield box._replace(variant="concealed", points=rule.concealed_points)
        elif rule.major_points is not None and rule.major_points != rule.points:
            yield box._replace(variant="major", points=rule.major_points)

    def _most(self, rule: ClassicalBinding) -> int:
        most = _MOST.get(rule.predicate, 1)
        if rule.predicate in ("own-flower", "flower-set"):
            return 1 if "among" in rule.params else 2
        if rule.predicate in PAIR_PREDICATES and self.won:
            return 2 * most if self.scores("seven-pairs") else 1
        return most


def _rows(table: RuleTable, *, won: bool) -> list[Row]:
    specials = [special.row for special in table.specials]
    if won:
        return [*table.for_winner, *specials]
    fished = [row for row in specials if row.rule.fishing and row.rule.scoring not in COUNTED]
    return [*table.for_losers, *table.for_fishers, *(fished if table.fishing else ())]


def _terms(row: Row) -> Terms:
    rule = row.rule

    def tests(keys: Sequence[str]) -> dict[Condition, Test]:
        return {Condition(key): PREDICATES[key].bind({}) for key in keys}

    main: dict[Condition, Test] = {Condition(rule.predicate, rule.id): row.test}
    if not rule.is_special:
        test = PREDICATES[rule.predicate].bind(rule.params)
        main = {Condition(rule.predicate, canonical_json(rule.params)): test}
    return Terms(row, main | tests(rule.also), tests(rule.unless))


def _set_rules(rules: Sequence[ClassicalBinding]) -> set[str]:
    """The first rule for each sort of set. A club's further ones follow from those."""
    first: dict[tuple[str, str], str] = {}
    for rule in rules:
        is_plain = rule.params.get("concealed") is None and not (rule.also or rule.unless)
        if rule.predicate == "each-set" and is_plain and rule.concealed_points is not None:
            first.setdefault((rule.params["form"], rule.params.get("tiles", "any")), rule.id)
    return {key for sort, key in first.items() if sort in _SORTS_OF_SET}


def least_pungs(rule: ClassicalBinding) -> int:
    """How many pungs and kongs a special hand has, whichever of its forms it takes."""
    return min(
        sum(part.get("count", 1) for part in parts if part["form"] in ("pung", "kong"))
        for parts in (rule.params["groups"], *rule.params.get("alternatives", ()))
    )
