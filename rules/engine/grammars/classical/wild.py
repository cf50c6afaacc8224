"""The wild tiles of a Goulash: what they may stand for, and how many a group may hold."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from ...groups import CHOWS, Group
from ...hand import Hand, Meld, meld
from ...shapes.regular import without
from ...tiles import BIT, HONOURS, JOKER, PLAYING_TILES, TERMINALS, Tile, kinds_of, tiles_in
from .spec import ClassicalConfig

WILD_TILES = 4


def real(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(tile for tile in tiles if tile != JOKER)


def possible_sets(declared: Meld) -> list[Meld]:
    """Each plain set for which these tiles could stand, however many of them are wild."""
    if JOKER not in declared.tiles:
        return [declared] if declared.group else []
    size, shown = len(declared.tiles), real(declared.tiles)
    alike = [(tile,) * size for tile in PLAYING_TILES if set(shown) <= {tile}]
    chows = [
        chow.tiles
        for chow in CHOWS.values()
        if size == 3
        and len(without(chow.tiles, chow._replace(tiles=shown)) or ()) == 3 - len(shown)
    ]
    sets = (meld(tiles, exposed=declared.exposed) for tiles in (*alike, *chows))
    return [found for found in sets if found.group]


class WildTiles:
    def __init__(self, config: ClassicalConfig) -> None:
        self._caps = {
            "pair": min(config.wild_in_pair, 2),
            "pung": min(config.wild_in_pung, 3),
            "kong": config.wild_in_kong,
        }

    def declared_sets(self, hand: Hand) -> Iterator[tuple[Meld, ...]]:
        """Each way to read the declared sets that keeps to the caps."""
        if not hand.kinds & BIT[JOKER]:
            return iter((hand.melds,))
        return product(*map(self._within_caps, hand.melds))

    def _within_caps(self, declared: Meld) -> list[Meld]:
        wild = declared.tiles.count(JOKER)
        return [
            found
            for found in possible_sets(declared)
            if found.group and wild <= self._caps.get(found.group.form, wild)
        ]

    def overfills_a_set(self, hand: Hand) -> bool:
        """Whether a declared set of like tiles has too many wild ones to be a pung or a kong."""
        return any(
            len(set(real(tiles))) < 2
            and tiles.count(JOKER) > self._caps["kong" if len(tiles) == 4 else "pung"]
            for tiles in (declared.tiles for declared in hand.melds)
        )

    def fit(self, groups: Sequence[Group], stood_for: Sequence[Tile]) -> bool:
        """Whether the concealed groups have room for wild tiles that stand for these."""
        return all(
            stood_for.count(tile)
            <= sum(
                self._caps.get(group.form, group.tiles.count(tile))
                for group in groups
                if group.kinds & BIT[tile] and not group.declared
            )
            for tile in stood_for
        )

    def uses(self, concealed: tuple[Tile, ...], wild: int) -> Iterator[tuple[Tile, ...]]:
        """For a loser: each way to make pairs and sets with some of the wild tiles."""
        kinds = kinds_of(concealed)
        if wild > 1:
            kinds |= HONOURS | TERMINALS
        return self._uses(concealed, tiles_in(kinds), wild)

    def _uses(
        self, concealed: tuple[Tile, ...], kinds: list[Tile], wild: int
    ) -> Iterator[tuple[Tile, ...]]:
        yield ()
        for place, tile in enumerate(kinds):
            for size, form in ((2, "pair"), (3, "pung"), (4, "kong")):
                needed = size - concealed.count(tile)
                worth_making = form != "pair" or BIT[tile] & HONOURS
                if worth_making and 0 < needed <= min(wild, self._caps[form]):
                    for more in self._uses(concealed, kinds[place + 1 :], wild - needed):
                        yield (tile,) * needed + more
