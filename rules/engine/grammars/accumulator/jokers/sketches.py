"""A sketch stands for many hands of four sets and a pair at once.

It is one integer, whose bits say what is still allowed: for each of five slots, the groups that
may fill it and the tiles on which it may be won, and then the occasions of the win. So `a & b` is
the hands that both sketches allow, and there are none if that leaves any field empty.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from itertools import permutations, product
from typing import Literal, NamedTuple, get_args

from ....groups import CHOWS, PAIRS, PUNGS, Group, group
from ....predicates.honours import own_wind
from ....reading import Reading
from ....tiles import PLAYING, PLAYING_TILES, Kinds, Tile

Sketch = int
Groups = int  # Bit n is set if GROUPS[n] is among them.
Declared = Literal["nothing", "concealed kongs", "kongs", "any sets"]

GROUPS = (
    *CHOWS.values(),
    *PUNGS.values(),
    *(group("kong", (tile,) * 4) for tile in PLAYING_TILES),
    *PAIRS.values(),
)


def bits_in(mask: int) -> Iterator[int]:
    while mask:
        yield (highest := mask.bit_length() - 1)
        mask ^= 1 << highest


def groups_where(test: Callable[[Group], object]) -> Groups:
    return sum(1 << n for n, candidate in enumerate(GROUPS) if test(candidate))


def _of_form(form: str) -> Groups:
    return groups_where(lambda candidate: candidate.form == form)


def _with_more(tile: Tile, count: int) -> Groups:
    return groups_where(lambda candidate: candidate.tiles.count(tile) > count)


ANY = (1 << len(GROUPS)) - 1
CHOW, PUNG, KONG, PAIR = map(_of_form, ("chow", "pung", "kong", "pair"))
ONLY = {held.tiles: 1 << n for n, held in enumerate(GROUPS)}  # One group, by its tiles.
# By tile, and then by count: the groups with more of that tile than so many.
MORE_THAN = [[_with_more(tile, count) for count in range(4)] for tile in PLAYING_TILES]
HOLDING = [by_count[0] for by_count in MORE_THAN]


@lru_cache(maxsize=256)
def touching(kinds: Kinds) -> Groups:
    return groups_where(lambda candidate: candidate.kinds & kinds)


def within(kinds: Kinds) -> Groups:
    return ANY & ~touching(PLAYING & ~kinds)


class Occasion(NamedTuple):
    """What a rule about groups may also need to know."""

    own_wind: int
    round_wind: int
    self_drawn: bool
    declared: Declared


_OCCASIONS = {
    Occasion(*facts): n
    for n, facts in enumerate(product(range(4), range(4), (False, True), get_args(Declared)))
}

SLOTS = range(5)
PAIR_SLOT = 4
SET_SLOTS = range(PAIR_SLOT)
_SLOT_BITS = len(GROUPS) + len(PLAYING_TILES)
_STARTS = tuple(slot * _SLOT_BITS for slot in SLOTS)
_OCCASIONS_START = len(SLOTS) * _SLOT_BITS
WIDTH = _OCCASIONS_START + len(_OCCASIONS)
_WHOLE_SLOT = (1 << _SLOT_BITS) - 1


def filled(slot: int, groups: Groups) -> Sketch:
    return groups << _STARTS[slot]


def finished(slot: int, kinds: Kinds) -> Sketch:
    return kinds << _STARTS[slot] + len(GROUPS)


def groups_of(sketch: Sketch) -> list[Groups]:
    return [sketch >> start & ANY for start in _STARTS]


def slots_of(sketch: Sketch) -> list[int]:
    """All that it says of each slot, for comparing one with another."""
    return [sketch >> start & _WHOLE_SLOT for start in _STARTS]


def finishes_of(sketch: Sketch) -> Iterator[tuple[int, Tile]]:
    """Each slot that the winning tile may finish, with each tile that it may be."""
    for bit in bits_in(sketch & FINISHES):
        slot, offset = divmod(bit, _SLOT_BITS)
        yield slot, offset - len(GROUPS)


FINISHES = sum(finished(slot, PLAYING) for slot in SLOTS)
OCCASIONS = (1 << WIDTH) - (1 << _OCCASIONS_START)
FIELDS = (*(filled(slot, ANY) for slot in SLOTS), FINISHES, OCCASIONS)
_FORMS = (*[ANY & ~PAIR] * PAIR_SLOT, PAIR)
EVERY_HAND = sum(map(filled, SLOTS, _FORMS)) | FINISHES | OCCASIONS


def is_possible(sketch: Sketch) -> bool:
    return all(sketch & field for field in FIELDS)


def outside(sketch: Sketch, other: Sketch) -> Iterator[Sketch]:
    """Sketches that share out the hands of the one that are not in the other."""
    for field in FIELDS:
        if sketch & field & ~other:
            yield sketch & ~(other & field)
            sketch &= other | ~field


def narrowed(sketch: Sketch, slot: int, groups: Groups) -> Sketch:
    return sketch & ~filled(slot, ANY & ~groups)


def won_in(sketch: Sketch, slot: int, tile: Tile, groups: Groups = ANY) -> Sketch:
    """Those of its hands in which this tile finishes one of these groups, in this slot."""
    kept = sketch & (~FINISHES | finished(slot, 1 << tile))
    return narrowed(kept, slot, groups & HOLDING[tile])


def having(*wanted: Groups, rest: Groups = ANY) -> list[Sketch]:
    """The hands with a different group from each of `wanted`, and the others from `rest`."""
    if len(wanted) > len(SLOTS):
        return []
    parts = (*wanted, *[rest] * (len(SLOTS) - len(wanted)))
    orders = (
        (*sets, pair)
        for n, pair in enumerate(parts)
        if pair & PAIR and pair not in parts[:n]
        for sets in dict.fromkeys(permutations(parts[:n] + parts[n + 1 :]))
    )
    return [
        EVERY_HAND & (sum(map(filled, SLOTS, order)) | FINISHES | OCCASIONS) for order in orders
    ]


def when(sketches: Iterable[Sketch], **allowed: Container[object]) -> list[Sketch]:
    """The same hands, but only on occasions whose named facts are among those allowed."""
    ruled_out = sum(
        1 << _OCCASIONS_START + number
        for occasion, number in _OCCASIONS.items()
        if any(getattr(occasion, fact) not in values for fact, values in allowed.items())
    )
    return [sketch & ~ruled_out for sketch in sketches]


def on_occasion_of(reading: Reading) -> Sketch:
    """Every hand, but only on the occasion of this one."""
    melds = reading.hand.melds
    declared: Declared = "concealed kongs" if melds else "nothing"
    if not reading.hand.closed:
        declared = "kongs" if all(len(meld.tiles) == 4 for meld in melds) else "any sets"
    facts = Occasion(own_wind(reading), reading.evidence.round_wind, reading.self_drawn, declared)
    return EVERY_HAND & ~OCCASIONS | 1 << _OCCASIONS_START + _OCCASIONS[facts]
