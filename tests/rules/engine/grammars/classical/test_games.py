"""Who pays whom, and how a game moves on."""

import pytest

from tests.rules.engine.support import refused, replay, win

from .support import (
    BMJA,
    BUZZARD,
    CHINESE,
    CLUB,
    DRAWN,
    DUTCH,
    EUROPEAN,
    PLAIN,
    QING,
    WESTERN,
    named_rows,
    scored,
)

SEATS = ("east", "south", "west", "north")
LOSERS = {"east": {"value": 4}, "north": {"value": 100}}
DRAW = {"outcome": "draw"}
FALSE_WIN = {"outcome": "penalty", "player": 2, "reason": "false_win"}
BOTH = {"discarder_pays_double": True, "self_draw_pays_double": True}

# South wins 26 on West's discard. East has 4, West nothing and North 100.
NETS = {
    "a loser can end ahead": (BMJA, {}, {}, (-236, 104, -134, 266)),
    "east does not double": (BMJA, {"east_doubles": False}, {}, (-118, 78, -130, 170)),
    "rounding": (BMJA, {"payment_rounding": 100}, {}, (-300, 100, -100, 300)),
    "a cannon": (BMJA, {}, {"liable": "west"}, (0, 104, -104, 0)),
    "a liable east": (CHINESE, {}, {"liable": "east"}, (-104, 104, 0, 0)),
    "no cannon": (BMJA, {"liabilities": []}, {"liable": "west"}, (-236, 104, -134, 266)),
    "cannon off by its rule": (
        BMJA,
        {"rule_values": {"cannon": None}},
        {"liable": "west"},
        (-236, 104, -134, 266),
    ),
    "a cannon by option": (
        EUROPEAN,
        {"liabilities": ["cannon"]},
        {"liable": "west"},
        (0, 104, -104, 0),
    ),
    "the discarder doubles": (CHINESE, BOTH, {}, (-236, 130, -160, 266)),
    "a self-draw doubles": (CHINESE, BOTH, DRAWN, (-296, 224, -164, 236)),
    "doubled shares under a cannon": (CHINESE, BOTH, {"liable": "north"}, (0, 130, 0, -130)),
    "losers do not settle": (QING, {}, {}, (-32, 64, -16, -16)),
}


@pytest.mark.parametrize(("profile", "options", "evidence", "nets"), **named_rows(NETS))
def test_a_deals_payments(profile, options, evidence, nets):
    net = scored(profile, PLAIN, options, LOSERS, **evidence)["net"]
    assert tuple(net.get(seat, 0) for seat in SEATS) == nets


def test_half_a_step_rounds_down():
    assert replay(BMJA, win(1, 2, value=150), payment_rounding=100)["results"][2] == -100


def test_the_limit_caps_the_hand_and_not_the_payment():
    result = scored(BMJA, "1123456789m1234z +4z", seat_wind="east")
    assert (result["value"], result["net"]["east"]) == (1000, 6000)


def test_the_discarder_is_needed_only_where_it_changes_a_payment():
    assert scored(CHINESE, PLAIN, discarder=None)["net"]["south"] == 104
    assert scored(CHINESE, PLAIN, BOTH, discarder=None)["payments"] == []


def test_losers_are_scored_with_their_own_seat_and_evidence():
    others = {
        "east": {"hand": "147m258p129s1145z", "evidence": {"original_call": True}},
        "north": {"hand": "289m149p1247s444z"},
    }
    held = scored(BMJA, PLAIN, others=others)["others"]
    assert (held["east"]["value"], held["north"]["value"]) == (8, 16)
    assert held["north"]["sets"][0] == "444z"


def test_a_hand_that_did_not_win_pays_nothing_even_beside_others():
    result = scored(BMJA, "147m258p3s115566z", others=LOSERS)
    assert (result["value"], result["payments"], result["others"]["north"]["value"]) == (6, [], 100)


@pytest.mark.parametrize(
    ("code", "others"),
    [
        ("bad-value", {"east": {"value": -4}}),
        ("winner-among-others", {"south": {"value": 4}}),
        ("wrong-tile-count", {"east": {"hand": "147m"}}),
    ],
)
def test_others_that_cannot_be(code, others):
    with refused(code):
        scored(BMJA, PLAIN, others=others)


def passing(turns):
    """South wins every deal."""
    return [win((turn + 1) % 4, value=20) for turn in range(turns)]


def test_the_events_of_a_game():
    game = replay(BMJA, win(0, value=20), DRAW, DRAW, *passing(8), rounds=2)
    turn, wind = ["turn_of_hands"], ["turn_of_hands", "wind_change"]
    assert game["events"] == [
        *([], ["goulash"], ["goulash"]),
        *(turn, turn, turn, wind),
        *(turn, turn, turn, ["game_over"]),
    ]


@pytest.mark.parametrize(("profile", "turns"), [(BMJA, 16), (DUTCH, 16), (QING, 32)])
def test_a_game_ends_after_its_rounds(profile, turns):
    assert not replay(profile, *passing(turns - 1))["finished"]
    assert replay(profile, *passing(turns))["finished"]


EAST_WINS = win(0, value=20)
EAST_OFFENDS = {**FALSE_WIN, "player": 0}
PASSES = {
    "a european win": (EUROPEAN, {}, [EAST_WINS], True),
    "a european draw": (EUROPEAN, {}, [DRAW], True),
    "kept on a win by option": (EUROPEAN, {"dealer_keeps_on_win": True}, [EAST_WINS], False),
    "lost on a draw by option": (CHINESE, {"dealer_keeps_on_draw": False}, [DRAW], True),
    "a thirteenth win": (CHINESE, {}, [*[EAST_WINS] * 12, DRAW, EAST_WINS], True),
    "buzzard's thirteenth": (BUZZARD, {}, [EAST_WINS] * 13, False),
    "a qing thirteenth": (QING, {}, [EAST_WINS] * 13, False),
    "a western goulash": (WESTERN, {}, [DRAW, EAST_WINS], True),
    "a british goulash": (BMJA, {}, [DRAW, EAST_WINS], False),
    "no goulash by option": (WESTERN, {"goulash_after_draw": False}, [DRAW, EAST_WINS], False),
    "a british east offends": (BMJA, {}, [EAST_OFFENDS], False),
    "a chinese east offends": (CHINESE, {}, [EAST_OFFENDS], True),
    "another offends": (CHINESE, {}, [FALSE_WIN], False),
    "where draws pass": (EUROPEAN, {}, [FALSE_WIN], True),
}


@pytest.mark.parametrize(("profile", "options", "deals", "passes"), **named_rows(PASSES))
def test_whether_the_deal_passes(profile, options, deals, passes):
    *earlier, last = replay(profile, *deals, **options)["events"]
    assert ("turn_of_hands" in last) == passes
    assert not any("turn_of_hands" in events for events in earlier)


@pytest.mark.parametrize(
    ("profile", "options"), [(BMJA, {}), (BUZZARD, {"goulash_after_draw": True})]
)
def test_a_goulash_outlasts_a_false_win_but_not_a_win(profile, options):
    claim = {"player": 0, "hand": "99m88s1j [333p] [777p] [666s]", "winning_tile": "8s"}
    wild = {"outcome": "win", "wins": [claim]}
    game = replay(profile, DRAW, FALSE_WIN, wild, **options, false_win_penalty=0)
    assert game["results"][0] == 6 * 36
    with refused("tile-not-in-set"):
        replay(profile, DRAW, wild, wild, **options)


@pytest.mark.parametrize(
    ("profile", "options", "each"),
    [
        (BMJA, {}, 500),
        (BMJA, {"limit": 500}, 250),
        (BUZZARD, {}, 1200),
        (CHINESE, {}, 300),
        (CHINESE, {"false_win_penalty": "limit"}, 1000),
        (BMJA, {"false_win_penalty": 80}, 80),
        (BMJA, {"rule_values": {"false-win": 70}}, 70),
    ],
)
def test_a_false_win_is_not_doubled_for_east(profile, options, each):
    assert replay(profile, FALSE_WIN, **options)["results"] == [each, each, -3 * each, each]


def test_a_misnamed_discard_pays_nobody():
    game = replay(CLUB, {**FALSE_WIN, "reason": "misnamed_discard"}, starting_points=100)
    assert (game["final"], game["events"]) == ([100, 100, 50, 100], [[]])


def test_of_two_claims_the_first_in_turn_wins():
    claims = [win(player, 2, value=20)["wins"][0] for player in (1, 3)]
    assert replay(BMJA, {"outcome": "win", "wins": claims})["results"] == [-40, -20, -20, 80]
