"""Finding what the jokers in a hand should stand for.

A hand is built up group by group. Every way is tried while there are few enough. Many jokers
leave whole groups free and the ways run into millions, so then only the most promising
unfinished hands are carried on, in several passes that each favour another sort of set.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...groups import CHOWS, PAIRS, PUNGS, Group, group
from ...hand import Hand, Meld, make_hand
from ...notation import write_tiles
from ...reading import Reading, Situation, wait_for
from ...shapes import Grouping, Shape
from ...tiles import CODES, FIRST_WIND, JOKER, MAJORS, PLAYING_TILES, Tile, kinds_of, tiles_in
from .config import AccumulatorConfig

Tiles = tuple[Tile, ...]

_SETS = (*PUNGS.values(), *CHOWS.values())
_HOLDING = {
    tile: [PAIRS[tile], *(held for held in _SETS if tile in held.tiles)] for tile in PLAYING_TILES
}
# The sets that jokers alone may make, and the most hands that one step of the pass may make.
# The cheap passes come first, since one of them often reaches the limit.
PASSES: Sequence[tuple[Sequence[Group], int]] = (
    (_SETS, 150),
    (tuple(PUNGS.values()), 150),
    (tuple(pung for pung in PUNGS.values() if pung.tile >= FIRST_WIND), 300),
    (tuple(CHOWS.values()), 500),
    (_SETS, 1200),
)
_ORPHANS = [tuple(sorted((*tiles_in(MAJORS), twice))) for twice in tiles_in(MAJORS)]
_GATES = [
    tuple(sorted(first + rank for rank in (0, 0, *range(9), 8, 8, extra)))
    for first in (0, 9, 18)
    for extra in range(9)
]


def _less(tiles: Tiles, taken: Iterable[Tile]) -> Tiles:
    rest = list(tiles)
    for tile in taken:
        if tile in rest:
            rest.remove(tile)
    return tuple(rest)


@lru_cache(maxsize=1024)
def sets_for(declared: Meld) -> tuple[Group, ...]:
    """Every set that tiles in brackets can be."""
    if declared.group:
        return (declared.group,)
    real = tuple(tile for tile in declared.tiles if tile != JOKER)
    kongs = [group("kong", (tile,) * 4) for tile in PLAYING_TILES]
    return tuple(
        group(held.form, held.tiles, declared=True, exposed=declared.exposed)
        for held in ((*_SETS, *kongs) if declared.exposed else kongs)
        if len(held.tiles) == len(declared.tiles) and not _less(real, held.tiles)
    )


class _Partial(NamedTuple):
    declared: Grouping
    concealed: Grouping
    left: Tiles  # Real concealed tiles that are in no group yet.
    sets: int  # How many concealed sets are still to make.
    needs_pair: bool


class JokerSearch:
    def __init__(
        self, situation: Situation, config: AccumulatorConfig, promise: Callable[[Reading], int]
    ) -> None:
        self._situation = situation
        self._hand = hand = situation.hand
        self._promise = promise
        self._max_four = config.jokers_max_four
        self._real = tuple(tile for tile in hand.concealed if tile != JOKER)
        self._in_set = situation.tile_set.kinds
        self._real_only = frozenset(
            (() if config.jokers_in_chows else ("chow",))
            + (() if config.jokers_in_pairs else ("pair", "loose"))
        )
        # The fewer its jokers, the more a declared set is bound, and the sooner it is chosen.
        self._melds = sorted(hand.melds, key=lambda declared: declared.tiles.count(JOKER))
        self._narrowed = False

    def readings(self) -> Iterator[Reading]:
        """Whole-hand patterns come first, so that a caller can stop early at the limit."""
        for shape in self._situation.shapes:
            for tiles in _GATES if shape.regular else _ORPHANS:
                if not self._hand.melds and not _less(self._real, tiles):
                    for grouping in shape.groupings(tiles):
                        yield from self._placed(shape, (), grouping)
        for shape in self._situation.shapes:
            if shape.regular:
                yield from self._regular(shape)

    def as_held(self, reading: Reading) -> tuple[list[str], list[str]]:
        """A reading's sets with the jokers back in them, and the tile that each stands for."""
        groups = reading.groups
        concealed = len(groups) - len(self._melds)
        real: list[list[Tile]] = [[] for _group in groups[:concealed]] + [
            [tile for tile in declared.tiles if tile != JOKER] for declared in self._melds
        ]
        spare = list(self._real)
        for place in sorted(
            range(concealed),
            key=lambda place: (
                groups[place].form not in self._real_only,
                (place == reading.won) == (self._hand.winning_tile == JOKER),
            ),
        ):
            tiles = groups[place].tiles
            real[place] = list(_less(tiles, _less(tiles, spare)))
            spare = list(_less(tuple(spare), tiles))
        sets, stand_ins = [], []
        for held, tiles_held in zip(groups, real, strict=True):
            wild = _less(held.tiles, tiles_held)
            shown = write_tiles([*tiles_held, *(JOKER,) * len(wild)])
            sets.append(held.text.replace(write_tiles(held.tiles), shown))
            stand_ins += [CODES[tile] for tile in wild]
        return sets, stand_ins

    def _regular(self, shape: Shape) -> Iterator[Reading]:
        seen: set[_Partial] = set()
        for theme, width in PASSES:
            for done in self._build(shape, theme, width):
                if done not in seen:
                    seen.add(done)
                    yield from self._placed(shape, done.declared, done.concealed)
            if not self._narrowed:
                return

    def _build(self, shape: Shape, theme: Sequence[Group], width: int) -> list[_Partial]:
        hand = self._hand
        sets = len(hand.concealed) // 3
        fixed = tuple(declared.group for declared in self._melds if declared.group)
        wild = self._melds[len(fixed) :]
        partials = [_Partial(fixed, (), self._real, sets, needs_pair=True)]
        for step in range(len(wild) + sets + 1):
            grown: dict[_Partial, None] = {}
            if len(partials) * max(len(theme), len(PAIRS)) > width:
                partials = self._by_promise(shape, partials)
            for partial in partials:
                if len(grown) >= width:
                    self._narrowed = True
                    break
                if step < len(wild):
                    children = self._with_declared(partial, wild[step], theme)
                else:
                    children = self._with_concealed(partial, theme)
                grown |= dict.fromkeys(filter(self._within_the_set, children))
            partials = list(grown)
        return partials

    def _by_promise(self, shape: Shape, partials: list[_Partial]) -> list[_Partial]:
        """The best first, but taking turns among hands of different sorts."""
        sorts: dict[object, list[tuple[int, _Partial]]] = defaultdict(list)
        for partial in partials:
            groups = partial.concealed + partial.declared
            hand = self._resolved(partial.declared, partial.concealed, partial.left, None)
            reading = Reading(self._situation_of(hand), shape, groups, None)
            sort = (partial.needs_pair, *sorted((held.form, held.tile // 9) for held in groups))
            sorts[sort].append((self._promise(reading), partial))
        ranked = [
            (turn - promise, partial)
            for alike in sorts.values()
            for turn, (promise, partial) in enumerate(sorted(alike, key=lambda pair: -pair[0]))
        ]
        return [partial for _rank, partial in sorted(ranked, key=lambda pair: pair[0])]

    def _with_declared(
        self, partial: _Partial, declared: Meld, theme: Sequence[Group]
    ) -> Iterator[_Partial]:
        free = set(declared.tiles) == {JOKER} and len(declared.tiles) == 3
        themed = {held.tiles for held in theme}
        for held in sets_for(declared):
            if held.form not in self._real_only and (not free or held.tiles in themed):
                yield partial._replace(declared=(*partial.declared, held))

    def _with_concealed(self, partial: _Partial, theme: Sequence[Group]) -> Iterator[_Partial]:
        """Place the lowest real tile, or when none is left, a group of nothing but jokers."""
        declared, concealed, left, sets, needs_pair = partial
        if left:
            moves: Iterable[tuple[Group, Tiles]] = _moves(left, sets, needs_pair, self._real_only)
        else:
            free = theme if sets else PAIRS.values()
            moves = [(held, ()) for held in free if held.form not in self._real_only]
        for held, rest in moves:
            is_pair = held.form == "pair"
            groups = tuple(sorted((*concealed, held), key=lambda made: made.tiles))
            yield _Partial(declared, groups, rest, sets - (not is_pair), needs_pair and not is_pair)

    def _within_the_set(self, partial: _Partial) -> bool:
        tiles = [tile for held in partial.declared + partial.concealed for tile in held.tiles]
        return self._could_hold([*tiles, *partial.left])

    def _could_hold(self, tiles: list[Tile]) -> bool:
        if kinds_of(tiles) & ~self._in_set:
            return False
        tiles.sort()
        return not self._max_four or all(map(int.__ne__, tiles, tiles[4:]))

    def _placed(self, shape: Shape, declared: Grouping, concealed: Grouping) -> Iterator[Reading]:
        """A reading for each sort of wait that the winning tile can have finished."""
        tiles = [tile for held in concealed for tile in held.tiles]
        bound = [tile for held in concealed if held.form in self._real_only for tile in held.tiles]
        spare = _less(self._real, bound)
        if len(spare) + len(bound) > len(self._real):
            return
        winning, waits = self._hand.winning_tile, set()
        for place, held in enumerate(concealed):
            real_only = held.form in self._real_only
            for tile in held.tiles:
                if winning == JOKER:
                    fits = not real_only and tiles.count(tile) > self._real.count(tile)
                else:
                    fits = tile == winning and (real_only or tile in spare)
                if fits and (wait := wait_for(held, tile)) not in waits:
                    waits.add(wait)
                    hand = self._resolved(declared, concealed, (), tile)
                    yield Reading(self._situation_of(hand), shape, concealed + declared, place)

    def _resolved(
        self, declared: Grouping, concealed: Grouping, left: Tiles, winning: Tile | None
    ) -> Hand:
        tiles = [tile for held in concealed for tile in held.tiles]
        melds = [Meld(held.tiles, held.tiles, held.exposed, held) for held in declared]
        return make_hand([*tiles, *left, *self._hand.flowers], melds, winning)

    def _situation_of(self, hand: Hand) -> Situation:
        real = self._situation
        return Situation(hand, real.evidence, real.shapes, real.tile_set)


@lru_cache(maxsize=16384)
def _moves(
    left: Tiles, sets: int, needs_pair: bool, real_only: frozenset[str]
) -> tuple[tuple[Group, Tiles], ...]:
    """Each group for the lowest of these tiles, with the rest, if the rest can still be placed."""
    moves = []
    for held in _HOLDING[left[0]]:
        is_pair, rest = held.form == "pair", _less(left, held.tiles)
        if not (needs_pair if is_pair else sets):
            continue
        if held.form in real_only and len(left) - len(rest) < len(held.tiles):
            continue
        to_make = (sets - (not is_pair), needs_pair and not is_pair)
        # Where the pair must be real, a chow may have to leave its real tiles to it.
        rests = {rest}
        if held.form == "chow" and "pair" in real_only and "chow" not in real_only and needs_pair:
            rests |= {_less(left, set(held.tiles) - {tile}) for tile in set(held.tiles) - {left[0]}}
        for rest in sorted(rests):
            if len(rest) > 3 * to_make[0] + 2 * to_make[1]:
                continue
            if _moves(rest, *to_make, real_only) if rest else _may_be_wild(to_make[1], real_only):
                moves.append((held, rest))
    return tuple(moves)


def _may_be_wild(needs_pair: bool, real_only: frozenset[str]) -> bool:
    return not (needs_pair and "pair" in real_only)
