"""Where the four British and Western games are easy to get wrong."""

import pytest

from rules.engine import shipped_profile
from tests.rules.engine.support import refused

from .support import (
    BMJA,
    BUZZARD,
    CLUB,
    DRAWN,
    GOULASH,
    LOOSE,
    PLAIN,
    WESTERN,
    named_rows,
    scored,
    worth,
)

KNITTING = "13468m13468p29s29m +9s"
PURITY = "33344p [222p] [777p] [888p] +4p"
LAST = {"last_tile": True}
DEALT = {**DRAWN, "first_turn": True, "seat_wind": "east"}

WINS = {
    "a claimed tile exposes its pung": (BMJA, "999m88s [345p] [777p] [666s] +9m", {}, 28),
    "or goes to the chow": (BMJA, "666678m88s [777p] [666s] +6m", {}, 28),
    "concealed chows count": (BMJA, "123456m88s [777p] [666s] +1m", {}, "too-many-chows"),
    "pungs where chows may not be": (BMJA, "555666777m123p88s +1p", {}, 32),
    "seven pairs": (BMJA, "2255m3377p4488s66z +6z", {}, "no-shape"),
    "one suit with a chow": (BMJA, "45699s [222s] [777s] [888s] +4s", {}, 26),
    "concealed needs an honour": (BMJA, "456m333777p66688s +4m", DRAWN, 34),
    "concealed": (BMJA, "456m333777p666s44z +4m", DRAWN, 68),
    "a bouquet is two doubles": (BMJA, "1234f" + PLAIN, {}, 42 * 4),
    "the last tile keeps its points": (BMJA, PLAIN, {**DRAWN, **LAST}, 56),
    "a loose last tile doubles once": (
        BMJA,
        "456m88s [3333p] [777p] [666s] +4m",
        {**LOOSE, **LAST},
        68,
    ),
    "purity": (BMJA, PURITY, {}, 30 * 8),
    "purity and a flower": (BMJA, "2f" + PURITY, {}, 30 * 8 + 8),
    "purity on the last discard": (BMJA, "2f" + PURITY, LAST, 30 * 16 + 16),
    "the count can beat purity": (BMJA, "25678f" + PURITY, {}, 50 * 16),
    "bonus doubles leave a special alone": (BMJA, "1234f" + KNITTING, {}, 500 + 64),
    "a special must be concealed": (BMJA, "2345678899m [111m] 9m +2m", {}, "too-many-chows"),
    "a kong spoils buried treasure": (BMJA, "222555m33344z (8888m) +4z", {}, 52 * 4),
    "heaven": (BMJA, KNITTING, DEALT, 1000),
    "a flower spoils heaven": (BMJA, "3f" + KNITTING, DEALT, 504),
    "an event needs a legal hand": (BMJA, "123456m789p123s55s +5s", DEALT, "too-many-chows"),
    "buzzard's bouquet": (BUZZARD, "1234f 456m88s [345p] [567p] [666s] +4m", {}, 600),
    "a flower spoils scoreless": (BUZZARD, "3f 456m88s [345p] [567p] [234s] +4m", {}, 48),
    "one suit adds to the rest": (BUZZARD, "45699s [123s] [567s] [678s] +4s", {}, 30 * 16),
    "concealed pungs on the pair": (BUZZARD, "222m333777p66688s +8s", {}, 600),
    "but not on a pung": (BUZZARD, "222m333777p66688s +2m", {}, 44 * 2),
    "half for exposing": (CLUB, "11199s [111p] [999p] [999m] +9s", {}, 500),
    "the count can beat half": (CLUB, "25678f 11199s [111p] [999p] [999m] +9s", DRAWN, 1000),
    "flowers go above the limit": (CLUB, "6f 1123456789m1234z +4z", {}, 1008),
    "but not beside an event": (CLUB, "6f" + KNITTING, {**DRAWN, "first_turn": True}, 1000),
    "a wait needs a legal hand": (CLUB, "2223m [345p] [777p] [666s] 3m +3m", {}, 32),
    "big replaces little": (CLUB, "456m88s [555z] [666z] [777z] +4m", {}, 1000),
    "two suits": (WESTERN, PLAIN, {}, "mixed-suits"),
    "major pungs in any suits": (WESTERN, "999m44z [111p] [999s] [333z] +9m", {}, 36 * 8),
    "above the limit, with no flowers": (WESTERN, "2f 2446668888p1234z +2p", {}, 2000),
    "a declared kong is not four tiles": (WESTERN, "244666p1234z 9m (8888p) +2p", {}, "no-shape"),
    "lucky once": (WESTERN, "456p44z [2222p] [777p] [888p] +4p", {**LOOSE, **LAST}, 34 * 4),
    "twins come from the wall": (WESTERN, "2255m3377p4488s66z +6z", {}, "special-not-drawn"),
    "teeth are never bamboo": (WESTERN, "12345677s [555z] [777z] +7s", {}, "too-many-chows"),
    "a closed run beside an exposed pung": (
        WESTERN,
        "123456789p44z [333z] +4z",
        {},
        "too-many-chows",
    ),
    "a closed hand with a set shown": (
        WESTERN,
        "1234567p1234z [555z] +1p",
        {},
        "special-not-concealed",
    ),
}

LOSERS = {
    "every pair": (BMJA, "147m258p3s115566z", {}, 6),
    "no winner's double": (BMJA, "2457m [111m] [888m] [555z]", {}, 20),
    "an undeclared kong": (BMJA, "9999m2458p1479s4z", {}, 32),
    "is a pung for buzzard": (BUZZARD, "9999m2458p1479s4z", {}, 8),
    "fishing": (BMJA, "1123456789p234z", {}, 400),
    "two tiles short": (BMJA, "1123456789p23z5m", {}, 0),
    "fishing for purity": (BMJA, "3344p [222p] [777p] [888p]", {}, 6 * 8),
    "not for a fifth copy": (BMJA, "1111z [222z] [333z] [444z]", {}, 44 * 4),
    "four kongs and a single": (BMJA, "5m [2222p] [3333p] [4444s] [6666s]", {}, 400),
    "three kongs are not enough": (BMJA, "5666s [2222p] [3333p] [4444s]", {}, 28),
    "half of fishing": (CLUB, "1199s [111p] [999p] [999m]", {}, 200),
    "buzzard has no fishing": (BUZZARD, "119m19p19s123456z", {}, 0),
    "three dragon sets": (BUZZARD, "147m2p [555z] [666z] [777z]", {}, 600),
    "three winds and a pair": (BUZZARD, "14m44z [111z] [222z] [333z]", {}, 600),
    "a fisher's doubles": (WESTERN, "2255p [777p] [888p] [444z]", {}, 8 * 4),
    "a fisher with a chow": (WESTERN, "2355p [777p] [888p] [444z]", {}, 8 * 2),
    "not fishing": (WESTERN, "1459p [777p] [888p] [444z]", {}, 8),
    "the first discard": (WESTERN, "1459m2468s9p2z [777p]", {"claimed_first_discard": True}, 4),
}

WILD = {
    "a joker in a pung": (BMJA, "99m88s1j [333p] [777p] [666s] +8s", 34),
    "two in a kong": (BMJA, "999m88s [33p11j] [777p] [666s] +8s", 40),
    "two in a pung": (BMJA, "999m88s [3p11j] [777p] [666s] +8s", "too-many-wild-tiles"),
    "two in a pair": (BMJA, "11j [999m] [333p] [777p] [666s] +1j", "too-many-wild-tiles"),
    "no chow": (BMJA, "45m1j88s [333p] [777p] [666s] +4m", "chow-in-goulash"),
    "any number in a run": (BMJA, "1156789m111j1234z +1z", 1000),
    "a fifth tile": (BMJA, "5555m1j [333p] [777p] [666s] +5m", 30),
    "a pair of blanks": (CLUB, "11j [999m] [333p] [777p] [222s] +1j", 36),
    "a chow inside a special": (CLUB, "13m1j88m [555z] [666z] [777z] +1m", 1000),
    "no cap": (WESTERN, "22p [111j] [333p] [777p] [888p] +2p", 1000),
}


@pytest.mark.parametrize(("profile", "tiles", "evidence", "expected"), **named_rows(WINS))
def test_a_winning_hand(profile, tiles, evidence, expected):
    assert worth(profile, tiles, **evidence) == expected


@pytest.mark.parametrize(("profile", "tiles", "evidence", "expected"), **named_rows(LOSERS))
def test_a_losing_hand(profile, tiles, evidence, expected):
    assert worth(profile, tiles, **evidence) == expected


@pytest.mark.parametrize(("profile", "tiles", "expected"), **named_rows(WILD))
def test_a_goulash(profile, tiles, expected):
    assert worth(profile, tiles, **GOULASH) == expected


def test_a_drawn_winning_joker_may_join_any_group():
    assert worth(BMJA, "11j [999m] [333p] [777p] [666s] +1j", **GOULASH, **DRAWN) == 34


def test_a_losers_wild_tiles_take_their_best_use():
    assert worth(BMJA, "147m258p369s55z11j", **GOULASH) == 32 * 2
    assert worth(BMJA, "147m258p369s45z11j", **GOULASH) == 2
    assert worth(BMJA, "1134789p11j1234z", **GOULASH) == 400
    with refused("too-many-wild-tiles"):
        worth(BMJA, "147m258p369s4z [5z11j]", **GOULASH)


def test_a_robbed_pung_may_hold_a_wild_tile():
    hand = "999m88s [333p] [777p] [666s] +8s"
    assert worth(BMJA, hand, **GOULASH, robbed_kong=True) == 34 * 2


def test_the_tiles_of_a_goulash():
    with refused("tile-not-in-set"):
        worth(BMJA, "99m88s1j [333p] [777p] [666s] +8s")
    with refused("tile-not-in-set"):
        worth(BMJA, "999m22s [333p] [777p] [666s] +2s", **GOULASH)
    with refused("tile-not-in-set"):
        worth(BUZZARD, "99m88s1j [333p] [777p] [666s] +8s", **GOULASH)
    with refused("too-many-copies"):
        worth(WESTERN, "11111j [333p] [777p] [888p] +1j", **GOULASH)
    with refused("malformed-set"):
        worth(BMJA, "999m88s [3p7p1j] [777p] [666s] +8s", **GOULASH)


def test_the_working_names_each_rule_with_its_tiles():
    result = scored(BMJA, "26f 999m55z [3333p] [777z] [123s] +5z")
    assert [(line["rule"], line["value"], line["tiles"]) for line in result["lines"]] == [
        ("minor-kong", 8, "[3333p]"),
        ("major-pung", 8, "999m"),
        ("major-pung", 4, "[777z]"),
        ("chow", 0, "[123s]"),
        ("dragon-pair", 2, "55z"),
        ("bonus-tile", 8, "26f"),
        ("mahjong", 20, ""),
        ("dragon-set", 1, "[777z]"),
        ("own-flower", 1, "2f"),
        ("own-season", 1, "6f"),
    ]
    assert result["detail"] == {"points": 50, "doubles": 3}
    assert result["sets"][result["winning_set"]] == "55z"


def test_only_the_best_special_counts_and_the_rest_say_why():
    result = scored(WESTERN, "11223344557799p +9p")
    assert result["rules"] == ["heavenly-twins"]
    assert [(line["rule"], line["value"]) for line in result["uncounted"]] == [("all-pair", 500)]


def test_a_fisher_is_told_what_for():
    result = scored(BMJA, "1123456789p234z")
    assert result["rules"] == ["fishing"]
    assert result["title"]["text"] == "One tile short of The Wriggling Snake"
    assert (result["payments"], result["winning_set"]) == ([], None)


@pytest.mark.parametrize(
    ("tiles", "advice"),
    [("147m258p369s123z", "scores what it has"), ("147m258p369s12345z", "enter 0")],
)
def test_a_wrong_count_says_what_to_enter(tiles, advice):
    with refused("wrong-tile-count") as caught:
        worth(BMJA, tiles)
    assert advice in str(caught.value)


@pytest.mark.parametrize(
    ("profile", "hands"), [(BMJA, 14), (BUZZARD, 7), (CLUB, 34), (WESTERN, 85)]
)
def test_the_lists_are_whole(profile, hands):
    """Big Robert takes two rules, since it has two values."""
    rules = shipped_profile(profile).active_rules.values()
    assert sum(rule.is_special for rule in rules) == hands
