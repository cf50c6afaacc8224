"""Sets and pairs of winds and dragons."""

from ..reading import Reading
from ..tiles import BIT, DRAGONS, FIRST_WIND, HONOURS, WINDS, Kinds
from ..words import _
from .base import Found, Hit, KindsOf, each_place, predicate


def own_wind(reading: Reading) -> int:
    """The wind that is this player's own: the seat's, unless the dice decide it."""
    evidence = reading.evidence
    return evidence.seat_wind if evidence.door_wind is None else evidence.door_wind


def valued_honours(reading: Reading) -> Kinds:
    round_wind = reading.evidence.round_wind
    return DRAGONS | BIT[FIRST_WIND + own_wind(reading)] | BIT[FIRST_WIND + round_wind]


def each_pung(reading: Reading, kinds: Kinds) -> Found:
    return each_place(reading.places(kinds, "pung", "kong")) if reading.pungs & kinds else False


def each_pair(reading: Reading, kinds: Kinds) -> Found:
    return each_place(reading.places(kinds, "pair")) if reading.pairs & kinds else False


def _together(reading: Reading, kinds: Kinds, *, pungs: int, pair: bool = False) -> Found:
    if (reading.pungs & kinds).bit_count() < pungs:
        return False
    if not pair:
        return [Hit(reading.places(kinds, "pung", "kong"))]
    exact = (reading.pungs & kinds).bit_count() == pungs and reading.pairs & kinds & ~reading.pungs
    return [Hit(reading.places(kinds, "pung", "kong", "pair"))] if exact else False


@predicate("pung-of", _("Each pung or kong of the given tiles."))
def pung_of(reading: Reading, *, tiles: KindsOf) -> Found:
    return each_pung(reading, tiles)


@predicate("dragon-pung", _("Each pung or kong of dragons."))
def dragon_pung(reading: Reading) -> Found:
    return each_pung(reading, DRAGONS)


@predicate("wind-pung", _("Each pung or kong of any wind."))
def wind_pung(reading: Reading) -> Found:
    return each_pung(reading, WINDS)


@predicate("honour-pung", _("Each pung or kong of winds or dragons."))
def honour_pung(reading: Reading) -> Found:
    return each_pung(reading, HONOURS)


@predicate("seat-wind-pung", _("A pung or kong of the player's own wind."), needs=("seat_wind",))
def seat_wind_pung(reading: Reading) -> Found:
    return each_pung(reading, BIT[FIRST_WIND + own_wind(reading)])


@predicate("round-wind-pung", _("A pung or kong of the round's wind."), needs=("round_wind",))
def round_wind_pung(reading: Reading) -> Found:
    return each_pung(reading, BIT[FIRST_WIND + reading.evidence.round_wind])


@predicate("dragon-pair", _("Each pair of dragons."))
def dragon_pair(reading: Reading) -> Found:
    return each_pair(reading, DRAGONS)


@predicate("seat-wind-pair", _("A pair of the player's own wind."), needs=("seat_wind",))
def seat_wind_pair(reading: Reading) -> Found:
    return each_pair(reading, BIT[FIRST_WIND + own_wind(reading)])


@predicate("round-wind-pair", _("A pair of the round's wind."), needs=("round_wind",))
def round_wind_pair(reading: Reading) -> Found:
    return each_pair(reading, BIT[FIRST_WIND + reading.evidence.round_wind])


@predicate(
    "double-wind-pair",
    _("A pair of the wind that is both the player's and the round's."),
    needs=("seat_wind", "round_wind"),
)
def double_wind_pair(reading: Reading) -> Found:
    return own_wind(reading) == reading.evidence.round_wind and round_wind_pair(reading)


@predicate(
    "valued-pair",
    _("A pair of dragons, of the player's own wind or of the round's."),
    needs=("seat_wind", "round_wind"),
)
def valued_pair(reading: Reading) -> Found:
    return each_pair(reading, valued_honours(reading))


@predicate("two-dragon-pungs", _("Pungs of at least two dragons."))
def two_dragon_pungs(reading: Reading) -> Found:
    return _together(reading, DRAGONS, pungs=2)


@predicate("little-three-dragons", _("Pungs of two dragons, and a pair of the third."))
def little_three_dragons(reading: Reading) -> Found:
    return _together(reading, DRAGONS, pungs=2, pair=True)


@predicate("big-three-dragons", _("Pungs of all three dragons."))
def big_three_dragons(reading: Reading) -> Found:
    return _together(reading, DRAGONS, pungs=3)


@predicate("little-three-winds", _("Pungs of two winds, and a pair of a third."))
def little_three_winds(reading: Reading) -> Found:
    return _together(reading, WINDS, pungs=2, pair=True)


@predicate("big-three-winds", _("Pungs of at least three winds."))
def big_three_winds(reading: Reading) -> Found:
    return _together(reading, WINDS, pungs=3)


@predicate("little-four-winds", _("Pungs of three winds, and a pair of the fourth."))
def little_four_winds(reading: Reading) -> Found:
    return _together(reading, WINDS, pungs=3, pair=True)


@predicate("big-four-winds", _("Pungs of all four winds."))
def big_four_winds(reading: Reading) -> Found:
    return _together(reading, WINDS, pungs=4)
