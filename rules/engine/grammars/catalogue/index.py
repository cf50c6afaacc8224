"""All of a card's concrete hands, searched at once.

The hands are numbered, and a set of them is an integer with one bit each. What a hand needs is
filed under keys, so one `&` asks a question of every hand on the card.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...caching import cached_by_weight
from ...tiles import Tile
from .cards import Card
from .expansion import Target
from .lines import read_line
from .patterns import Alternative
from .tiles import HAND_SIZE

Hands = int

# Keys. Each is true of a hand that has at least so many: of a tile among all its groups, of a tile
# outside its sets, or of sets of one tile and size.
Key = tuple[str, Tile, int] | tuple[str, Tile, int, int]
_ALL, _REAL, _SET = "all", "real", "set"


class Holding(NamedTuple):
    """A player's tiles, as the card sees them. Jokers are whatever is left of the 14."""

    concealed: Mapping[Tile, int]
    exposures: Sequence[tuple[Tile, int]] = ()  # Each one's tile and size.


class _LineIndex(NamedTuple):
    ways: Sequence[Alternative]
    tiles: bytes  # Fourteen to a hand.
    filed: Mapping[Key, Hands]
    weight: int


def index_bytes(pattern: str) -> int:
    """At most what a line adds to an index. Its first hands bring most of its keys."""
    line = read_line(pattern)
    return line.weight + 100 * line.combinations + 1000 * min(line.combinations + 3, 50)


@cached_by_weight(megabytes=16)
def _index_line(pattern: str) -> _LineIndex:
    targets = list(read_line(pattern).targets())
    filed: defaultdict[Key, Hands] = defaultdict(int)
    for number, target in enumerate(targets):
        bit = 1 << number
        for key in _keys(target):
            filed[key] |= bit
    tiles = b"".join(target.tiles for target in targets)
    return _LineIndex([target.way for target in targets], tiles, dict(filed), index_bytes(pattern))


def _keys(target: Target) -> Iterator[Key]:
    real, sets = target.needs()
    for kind, tiles in ((_ALL, target.tiles), (_REAL, real)):
        for tile in set(tiles):
            for count in range(1, tiles.count(tile) + 1):
                yield kind, tile, count
    for place, tiles in enumerate(sets, start=1):
        yield _SET, tiles[0], len(tiles), sets[:place].count(tiles)


class CardIndex:
    def __init__(self, card: Card) -> None:
        self._lines = [_index_line(line.pattern) for line in card.lines]
        self.weight = sum(index.weight for index in self._lines)
        self._starts = [0]
        self._exposable: Hands = 0
        filed: defaultdict[Key, Hands] = defaultdict(int)
        for line, index in zip(card.lines, self._lines, strict=True):
            start, count = self._starts[-1], len(index.ways)
            self._starts.append(start + count)
            if not line.concealed:
                self._exposable |= ((1 << count) - 1) << start
            for key, hands in index.filed.items():
                filed[key] |= hands << start
        self._filed = dict(filed)
        self._everything: Hands = (1 << self._starts[-1]) - 1
        self._real = [(key[1], key[2], hands) for key, hands in filed.items() if key[0] == _REAL]

    def matches(self, holding: Holding) -> Iterator[tuple[int, Target]]:
        """Each line that the tiles make, by its place on the card, with one hand of it."""
        hands = self._allowing(holding.exposures)
        for tile, count in holding.concealed.items():
            hands &= self._with_room_for(tile, count, holding)
        if hands:
            for needing in self._needing_more(holding):
                hands ^= hands & needing
        return self._one_of_each_line(hands)

    def nearest(self, holding: Holding) -> Iterator[tuple[int, Target]]:
        """Each line that allows the exposures, with its nearest hand: fewest tiles to swap first.

        That number is the greater of the real tiles for which a hand has no room, and the real
        tiles that it needs but the player lacks.
        """
        spare = self._at_most(
            self._everything ^ self._with_room_for(tile, count, holding)
            for tile, held in holding.concealed.items()
            for count in range(1, held + 1)
        )
        lacking = self._at_most(self._needing_more(holding))
        left = self._allowing(holding.exposures)
        for few_spare, few_lacking in zip(spare, lacking, strict=True):
            for place, target in self._one_of_each_line(left & few_spare & few_lacking):
                left &= ~((1 << self._starts[place + 1]) - (1 << self._starts[place]))
                yield place, target

    def _allowing(self, exposures: Sequence[tuple[Tile, int]]) -> Hands:
        if not exposures:
            return self._everything
        hands = self._exposable
        for (tile, size), count in Counter(exposures).items():
            hands &= self._filed.get((_SET, tile, size, count), 0)
        return hands

    def _with_room_for(self, tile: Tile, count: int, holding: Holding) -> Hands:
        for exposed, size in holding.exposures:
            count += size if exposed == tile else 0
        return self._filed.get((_ALL, tile, count), 0)

    def _needing_more(self, holding: Holding) -> list[Hands]:
        """For each real tile that the player lacks, the hands that need it outside a set."""
        held = holding.concealed.get
        return [hands for tile, count, hands in self._real if count > held(tile, 0)]

    def _at_most(self, faults: Iterable[Hands]) -> Iterator[Hands]:
        """The hands with no fault, then with one at most, and so on."""
        digits = [0] * HAND_SIZE.bit_length()  # A binary counter for every hand.
        for carry in faults:
            for place, digit in enumerate(digits):
                digits[place], carry = digit ^ carry, digit & carry
                if not carry:
                    break
        so_far = 0
        for count in range(HAND_SIZE + 1):
            exactly = self._everything
            for place, digit in enumerate(digits):
                exactly &= digit if count >> place & 1 else ~digit
            so_far |= exactly
            yield so_far

    def _one_of_each_line(self, hands: Hands) -> Iterator[tuple[int, Target]]:
        while hands:
            number = (hands & -hands).bit_length() - 1
            place = bisect_right(self._starts, number) - 1
            line, within = self._lines[place], number - self._starts[place]
            tiles = line.tiles[within * HAND_SIZE : (within + 1) * HAND_SIZE]
            yield place, Target(line.ways[within], tiles)
            hands = hands >> self._starts[place + 1] << self._starts[place + 1]


@cached_by_weight(megabytes=16)
def index_card(card: Card) -> CardIndex:
    """Rulesets that differ only in their options share one."""
    return CardIndex(card)
