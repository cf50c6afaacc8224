"""For tiles that match nothing: the lines that they come nearest to, and what stands in the way."""

from collections.abc import Iterator
from itertools import islice

from ...hand import Hand, make_hand
from ...notation import write_tiles
from ...words import Message, _, phrase
from .cards import Card
from .fitting import holding_of, lay_out
from .index import CardIndex

SHOWN = 3

LACKS = phrase("card-lacks", _("{pattern} still needs these tiles."))
LACKS_REAL = phrase(
    "card-lacks-real",
    _("{pattern} still needs these tiles. A joker cannot be in a single, a pair or a mixed group."),
)
CONCEALED_ONLY = phrase("card-concealed-only", _("{pattern} is a C hand: it allows no exposure."))
OTHER_EXPOSURES = phrase(
    "card-other-exposures", _("{pattern} does not have the exposed sets, in tile and in size.")
)

NearMiss = tuple[int, str, Message]  # The line's place, its missing tiles, and why it fails.


def near_misses(card: Card, index: CardIndex, hand: Hand) -> list[NearMiss]:
    fitting = list(islice(_lacking_tiles(card, index, hand), SHOWN))
    if not hand.melds:
        return fitting
    unexposed = holding_of(make_hand(hand.faces))
    # Lines that only the exposures rule out come first: that is the hardest fault to see.
    barred = index.matches(unexposed) if fitting else index.nearest(unexposed)
    misses: dict[int, NearMiss] = {}
    for place, _target in islice(barred, SHOWN):
        line = card.lines[place]
        why = CONCEALED_ONLY if line.concealed else OTHER_EXPOSURES
        misses[place] = place, "", why(pattern=line.pattern)
    return [*misses.values(), *(miss for miss in fitting if miss[0] not in misses)][:SHOWN]


def _lacking_tiles(card: Card, index: CardIndex, hand: Hand) -> Iterator[NearMiss]:
    for place, target in index.nearest(holding_of(hand)):
        layout = lay_out(hand, target)
        why = LACKS_REAL if layout.idle_jokers else LACKS
        yield place, write_tiles(layout.missing), why(pattern=card.lines[place].pattern)
