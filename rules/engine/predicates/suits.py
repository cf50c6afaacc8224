"""Patterns in the tiles alone, however they are grouped."""

from ..notation import parse_tiles
from ..reading import Reading
from ..tiles import DRAGONS, HONOURS, MAJORS, SUITED, SUITS, TERMINALS, WINDS, Kinds, kinds_of
from ..words import _
from .base import KindsOf, predicate

_CHARACTERS, _DOTS, _BAMBOO = SUITS
_GREENS = kinds_of(parse_tiles("23468s6z"))
_GATES = [tuple(parse_tiles(f"1112345678999{suit}")) for suit in "mps"]


def suit_count(kinds: Kinds) -> int:
    return (kinds & _CHARACTERS > 0) + (kinds & _DOTS > 0) + (kinds & _BAMBOO > 0)


@predicate("only-tiles", _("Nothing but the given tiles."))
def only_tiles(reading: Reading, *, tiles: KindsOf) -> bool:
    return not reading.kinds & ~tiles


@predicate("all-simples", _("Only suit tiles from 2 to 8."))
def all_simples(reading: Reading) -> bool:
    return not reading.kinds & MAJORS


@predicate("no-honours", _("No winds and no dragons."))
def no_honours(reading: Reading) -> bool:
    return not reading.kinds & HONOURS


@predicate("all-honours", _("Only winds and dragons."))
def all_honours(reading: Reading) -> bool:
    return not reading.kinds & SUITED


@predicate("all-terminals", _("Only ones and nines."))
def all_terminals(reading: Reading) -> bool:
    return not reading.kinds & ~TERMINALS


@predicate("all-majors", _("Only ones, nines, winds and dragons."))
def all_majors(reading: Reading) -> bool:
    return not reading.kinds & ~MAJORS


@predicate("mixed-terminals", _("Only terminals and honours, with some of each."))
def mixed_terminals(reading: Reading) -> bool:
    kinds = reading.kinds
    return not kinds & ~MAJORS and bool(kinds & TERMINALS and kinds & HONOURS)


@predicate("all-green", _("Only the 2, 3, 4, 6 and 8 of bamboo, and the Green dragon."))
def all_green(reading: Reading) -> bool:
    return not reading.kinds & ~_GREENS


@predicate("half-flush", _("One suit, and at least one honour."))
def half_flush(reading: Reading) -> bool:
    return bool(reading.kinds & HONOURS) and suit_count(reading.kinds) == 1


@predicate("full-flush", _("One suit, and no honours."))
def full_flush(reading: Reading) -> bool:
    return not reading.kinds & HONOURS and suit_count(reading.kinds) == 1


@predicate("two-suits", _("Exactly two suits, with or without honours."))
def two_suits(reading: Reading) -> bool:
    return suit_count(reading.kinds) == 2


@predicate("all-types", _("All three suits, a wind and a dragon."))
def all_types(reading: Reading) -> bool:
    kinds = reading.kinds
    return bool(kinds & WINDS and kinds & DRAGONS) and suit_count(kinds) == 3


@predicate("nine-gates", _("1112345678999 of a suit and one more of it, with no declared set."))
def nine_gates(reading: Reading) -> bool:
    tiles = reading.hand.concealed
    return (
        reading.kinds in SUITS
        and len(tiles) == 14
        and tiles[0] == tiles[2]
        and tiles[-3] == tiles[-1]
    )


@predicate("pure-nine-gates", _("The tiles before the winning one were 1112345678999 of a suit."))
def pure_nine_gates(reading: Reading) -> bool:
    return reading.kinds in SUITS and reading.hand.before_winning() in _GATES
