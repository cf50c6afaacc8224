"""Where the Chinese and continental games are easy to get wrong."""

import pytest

from rules.engine import parse_hand, shipped
from rules.engine.tiles import CODES
from tests.rules.engine.support import refused

from .support import CHINESE, DRAWN, DUTCH, EUROPEAN, LOOSE, PLAIN, QING, named_rows, scored, worth

KONG = "456m88s [3333p] [777p] [666s] +4m"
LAST = {**DRAWN, "last_tile": True}

HANDS = {
    "the pair or the chow": (CHINESE, "56777m [333p] [777p] [666s] +7m", {}, 28),
    "a dead tile leaves one place": (CHINESE, PLAIN, {"dead_tiles": "7m"}, 28),
    "so do the winner's own four": (CHINESE, "456m88s [7777m] [777p] [666s] +4m", {}, 34),
    "a loose tile doubles": (CHINESE, KONG, LOOSE, 32 * 2),
    "a flower's does not": (CHINESE, "3f" + PLAIN, {**LOOSE, "replacement_tile": "flower"}, 32),
    "one own flower": (CHINESE, "2f" + PLAIN, {}, 30),
    "a bouquet with both own tiles": (CHINESE, "12346f" + PLAIN, {}, 46 * 4),
    "a loser's big three dragons": (CHINESE, "147m2p [555z] [666z] [777z]", {}, 12 * 32),
    "a claim spoils buried treasure": (CHINESE, "222m333777p66688s +2m", {}, 34 * 4),
    "nine gates on any wait is not": (CHINESE, "11123445678999p +2p", {}, 28 * 8),
    "a snake may be exposed": (CHINESE, "23455s [111s] [678s] [9999s] +2s", {}, 1000),
    "heaven after a kong": (
        CHINESE,
        "3f 456m777p66688s (3333p) +4m",
        {**LOOSE, "first_turn": True, "seat_wind": "east"},
        1000,
    ),
    "a loose moon": (CHINESE, "123p88s [3333m] [777p] [666s] +1p", {**LOOSE, **LAST}, 32 * 4),
    "a loser's four are a pung": (CHINESE, "9999m2458p1479s4z", {}, 8),
    "a loser has no limit hand": (CHINESE, "119m19p19s123456z", {}, 0),
    "a one-chance chow among waits": (EUROPEAN, "12344m [333p] [777p] [666s] +3m", {}, 28),
    "hidden treasure on the pair": (EUROPEAN, "222m333777p66688s +8s", {}, 500),
    "four replaces three": (DUTCH, "222m333777p999s88s +8s", {}, 42 * 8),
    "the last discard": (DUTCH, "456m99s [333p] [777p] [666s] +4m", {"last_tile": True}, 26),
    "plum replaces the rest": (
        DUTCH,
        "345p99s [3333m] [7777p] [666s] +5p",
        {**LOOSE, "replacement_tile": "kong_on_kong"},
        40 * 8,
    ),
    "cake in a twin": (DUTCH, "1335577889s9s22s1p +1p", {}, 1000),
    "cake by moonlight": (DUTCH, "1p1s456m [222p] [777m] [333z] +1p", LAST, 42 * 8),
    "cake makes no pung": (DUTCH, "1p11s88m [456m] [777m] [333z] +1p", {}, "no-shape"),
    "the count can beat twins": (DUTCH, "223344m556677p88s +8s", DRAWN, 26 * 16),
    "twins of terminals": (DUTCH, "11119m9m1199p1199s +9s", {}, 250),
    "the best waiting hand": (DUTCH, "1133557799p224p", {}, 500),
    "regular hands do not wait": (DUTCH, "1199s [111p] [999p] [999m]", {}, 12),
    "a Qing loser": (QING, "147m2p [555z] [666z] [777z]", {}, 0),
    "no irregular hand": (QING, "119m19p19s1234567z +1m", {}, "no-shape"),
}


@pytest.mark.parametrize(("profile", "tiles", "evidence", "expected"), **named_rows(HANDS))
def test_a_hand(profile, tiles, evidence, expected):
    assert worth(profile, tiles, **evidence) == expected


@pytest.mark.parametrize(
    ("tiles", "working", "value"),
    [
        pytest.param(
            "23477788m444z [777z] +8m",
            [
                ("major-pung", 8),
                ("major-pung", 4),
                ("minor-pung", 4),
                ("mahjong", 10),
                ("dragon-set", 1),
                ("round-wind-set", 1),
                ("half-flush", 1),
            ],
            208,
            id="Li Boyuan, 1903",
        ),
        pytest.param(
            "12333344555667p +1p", [("mahjong", 10), ("full-flush", 3)], 80, id="Han Bangqing, 1892"
        ),
        pytest.param(
            "12333344555666p +1p",
            [*[("minor-pung", 4)] * 3, ("mahjong", 10), ("full-flush", 3)],
            176,
            id="the bystander's version",
        ),
    ],
)
def test_the_hands_in_the_late_qing_novels(tiles, working, value):
    result = scored(QING, tiles, round_wind="north")
    assert [(line["rule"], line["value"]) for line in result["lines"] if line["value"]] == working
    assert result["value"] == value


def test_scholars_need_no_chow():
    with_chow = scored(CHINESE, "456m88s [555z] [666z] [777z] +4m")
    assert with_chow["detail"] == {"points": 32, "doubles": 5}
    assert "three-great-scholars" not in with_chow["rules"]


def test_cake_is_not_a_wait():
    waits = shipped(DUTCH).waits(parse_hand("1s456m [222p] [777m] [333z]"))
    assert [CODES[face] for face in waits] == ["1s"]


@pytest.mark.parametrize(
    ("code", "tiles", "evidence"),
    [
        ("replacement-on-discard", KONG, {"replacement_tile": "kong"}),
        ("replacement-without-kong", PLAIN, LOOSE),
        ("kong-on-kong-without-two-kongs", KONG, {**DRAWN, "replacement_tile": "kong_on_kong"}),
        ("replacement-without-flower", KONG, {**DRAWN, "replacement_tile": "flower"}),
        ("robbed-tile-held", "456m88s [333p] [777p] [666s] +8s", {"robbed_kong": True}),
        ("first-turn-with-exposed-set", PLAIN, {"first_turn": True}),
        ("original-call-with-exposed-set", PLAIN, {"original_call": True}),
        ("bad-winning-tile", "456m88s 1f [333p] [777p] [666s] +1f", {}),
        ("wrong-tile-count", "456m88s [333p] [777p] [666s]", {}),
    ],
)
def test_what_cannot_have_happened(code, tiles, evidence):
    with refused(code):
        worth(CHINESE, tiles, **evidence)


@pytest.mark.parametrize("profile", [CHINESE, QING])
def test_copies_are_counted_over_every_hand(profile):
    with refused("too-many-copies"):
        scored(profile, PLAIN, others={"north": {"hand": "147m33p258s12345z"}})
