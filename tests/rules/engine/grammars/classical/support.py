"""South's hands in the East round, won on West's discard unless a test says otherwise."""

from rules.engine import Overrides, compile_profile, parse_hand, resolve, shipped_profile
from tests.rules.engine.support import score

BMJA, BUZZARD, CLUB, WESTERN = "bmja", "buzzard-2000", "outside-the-box", "western-tm"
CHINESE, EUROPEAN, DUTCH, QING = (
    "chinese-classical",
    "european-classical",
    "dutch-classical",
    "late-qing",
)
PROFILES = (BMJA, BUZZARD, CLUB, WESTERN, CHINESE, EUROPEAN, DUTCH, QING)

DRAWN = {"win_by": "self_draw"}
LOOSE = {**DRAWN, "replacement_tile": "kong"}
GOULASH = {"goulash": True}

# Three exposed minor pungs and a chow that was open at both ends: 26 points and no double.
PLAIN = "456m88s [333p] [777p] [666s] +4m"


def scored(profile, tiles, options=None, others=None, **evidence):
    """`tiles` ends in the winning tile after a plus sign, if the hand won."""
    hand, _plus, winning_tile = tiles.partition("+")
    claimed = {"discarder": "west"} if winning_tile and "win_by" not in evidence else {}
    evidence = {"seat_wind": "south", **claimed, **evidence}
    return score(profile, hand, winning_tile or None, options=options, others=others, **evidence)


def worth(profile, tiles, options=None, **evidence):
    """The value, or else the code of the reason why the hand may not win."""
    result = scored(profile, tiles, options, **evidence)
    return result["value"] if result["legal"] else result["why"]["code"]


def edited(profile, **overrides):
    return compile_profile(resolve(shipped_profile(profile), Overrides(**overrides)))


def under(runtime, tiles, **evidence):
    hand, _plus, winning_tile = tiles.partition("+")
    return runtime.score(parse_hand(hand, winning_tile), {"seat_wind": "south", **evidence}).score


def named_rows(table):
    return {"argvalues": list(table.values()), "ids": list(table)}
