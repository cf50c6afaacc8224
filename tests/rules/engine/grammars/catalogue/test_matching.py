import random
from collections import Counter

import pytest

from rules import engine
from rules.engine.grammars.catalogue.cards import Card, practice_card
from rules.engine.grammars.catalogue.fitting import holding_of, lay_out
from rules.engine.grammars.catalogue.index import index_card
from rules.engine.grammars.catalogue.lines import read_line
from rules.engine.grammars.catalogue.tiles import COPIES
from rules.engine.hand import make_hand, meld
from rules.engine.tiles import JOKER
from tests.rules.engine.grammars.catalogue.support import on_card
from tests.rules.engine.support import refused, score

# A pattern, hands that match it, and near misses.
LINES = [
    (
        "111 99 222 0000 FF",
        ["11199222s5555z11f", "99222m18f [11m1j] [55z11j]"],
        ["11199m222s5555z12f", "22299333s5555z12f"],
    ),
    (
        "F 1920a 9999b 222c NN",
        ["129s5z9999m222p44z3f", "129s5z44z3f1111j [222p]"],
        ["129s5z9999m222m44z3f", "129s1j9999m222p44z3f", "129s5z9999m222p4z3f1j"],
    ),
    (
        "1111 2 3 4444 FFFF (any run)",
        ["6666789999p1234f"],
        ["7777899p1111s123f", "1111245555p1234f"],
    ),
    ("1111a 333b 5555c EEE (any odd numbers)", ["5555m777p9999s111z"], ["2222m444p6666s111z"]),
    (
        "111a 2222b 333c NEWS (any 1 or 3 suits)",
        ["1112222333m1234z", "111m2222p333s1234z"],
        ["111333m2222p1234z"],
    ),
    ("111a 2222b 333c NEWS (any suits)", ["111333m2222p1234z", "1112222333m1234z"], []),
    (
        "222a 4444b 666a 88b DDc",
        ["222666m444488p66z", "222666s444488m55z", "222666s444488p77z"],
        ["222666m444488p77z"],
    ),
    ("1111a 111b DDDa DDDDb (any dragons)", ["1111m111s5556666z"], ["1111m111s567z1111j"]),
    ("1111a 111b DDDa DDDDb", ["1111m111s7776666z"], ["1111m111s5556666z"]),
    (
        "SS 222a 222b 222c DDD*",
        ["222m222p222s22555z", "222m222p222s22777z"],
        ["222m222p222s22567z"],
    ),
    ("XXXa XXXb YYYYa YYb WW", ["111m111p5555m55p33z"], ["1111m1111p33z1111j"]),
    ("1234a Xa XXXb XXXc DDD* (any run, X in run)", ["34556m555p555s666z"], ["34567m777p777s666z"]),
    (
        "123a 123b XXXXc DDDDc (any run, X not in run)",
        ["234m234p1111s6666z"],
        ["234m234p2222s6666z"],
    ),
    ("2468a XXXXb XXc EE WW (X is 2/8)", ["2468m8888p88s1133z"], ["2468m4444p44s1133z"]),
    ("NNNN SS 1111a 111b 1c (any winds)", ["1111m111p1s111133z"], ["1111m111p1s1111z11j"]),
    ("2222a 888a GGGG FFF (a is bams)", ["2222888s6666z123f"], ["2222888m6666z123f"]),
    (
        "NNNN 4444a\N{MULTIPLICATION SIGN}5555b=20c or FFFFFF NNNNN 111",
        ["4444m5555p2s44445z", "111s [123f111j] [4444z1j]"],
        [],
    ),
    ("2000a NNN SSS 2222b", ["2m2222s555444222z"], ["2m2222s55444222z1j", "2m2222s444222z [555z]"]),
    ("FFF FFF NNN 555a 55b", ["55p555m444z [123f] [4f11j]"], ["55p555m444z [123456f]"]),
    ("1111 2 3 4444 FFFF", ["23m1234f [1111m] [44m11j]"], ["123m1234f [111m] [4444m]"]),
    ("FFF 111a 111b 111c NN", ["111m111p111s44z111j"], []),
    ("ff  111 99 222 0000C (ANY 1 Suit)", ["11199222s5555z12f"], []),
    ("111 99 222 0000 FF C 30", ["11199222s555z1j12f"], ["99222s5555z12f [111s]"]),
]


@pytest.mark.parametrize(("pattern", "hands", "misses"), LINES, ids=[row[0] for row in LINES])
def test_what_a_line_matches(pattern, hands, misses):
    assert [hand for hand in (*hands, *misses) if on_card(pattern, hand).legal] == hands


def test_the_layout_follows_the_card_and_names_each_joker():
    found = on_card("F 1920a 9999b 222c NN", "129s5z44z7f999m1j [2p11j]", "5z")
    assert found.sets == ["7f", "192s5z", "999m1j", "[2p11j]", "44z"]
    assert (found.winning_set, found.stand_ins) == (1, ["9m", "2p", "2p"])
    assert engine.Score.from_json(found.to_json()).stand_ins == found.stand_ins


def test_a_real_tile_goes_to_the_single_before_the_set():
    assert on_card("1111 1 NEWS FFFFF", "111m11j1234z12345f").sets[:2] == ["11m11j", "1m"]


TWO_LINES = "11 22 33 44 55 66 FF C 40\n11 22 33 44 55 66 FF C 25 bonus"


@pytest.mark.parametrize(
    ("options", "target"),
    [
        pytest.param({}, "hands-2", id="25 doubled beats 40"),
        pytest.param({"jokerless_bonus": False}, "hands-1", id="without the bonus"),
        pytest.param({"scoring": "tournament"}, "hands-2", id="25 + 20 beats 40"),
        pytest.param({"scoring": "tournament", "jokerless_points": 15}, "hands-1", id="a tie"),
    ],
)
def test_the_line_that_pays_most_counts(options, target):
    assert on_card(TWO_LINES, "112233445566m12f", options=options).detail["target"] == target


def test_an_exposure_can_rule_out_the_richer_line():
    lines = "FFFFFF 1111 NNNN X 50\nFFF FFF 1111 NNNN X 25"
    assert on_card(lines, "1111m4444z123456f").value == 50
    assert on_card(lines, "1111m4444z123f [456f]").value == 25


def test_any_flower_names_the_winning_flower():
    assert score("american", "11199222s5555z12f", "8f")["legal"]


def test_a_discarded_joker_cannot_win():
    result = score("american", "11199222s555z1j12f", "1j", discarder="west")
    assert (result["legal"], result["why"]["code"]) == (False, "discarded-joker")
    assert not result["payments"]


@pytest.mark.parametrize(
    ("hand", "winning_tile", "code"),
    [
        ("11199222s5555z1f", "1s", "wrong-tile-count"),
        ("99222s555z12f [111s] 11m", "9s", "wrong-tile-count"),
        ("11111s99222s55z12f", "1s", "too-many-copies"),
        ("11122s111111111f", "1s", "too-many-copies"),
        ("11122s111111111j", "1s", "too-many-copies"),
        ("11199220s5555z12f", "1s", "tile-not-in-set"),
        ("11199222s12f (5555z)", "1s", "malformed-set"),
        ("111222s5555z12f [99s]", "1s", "malformed-set"),
        ("11199s5555z12f [234s]", "1s", "malformed-set"),
        ("11199s5555z12f [111j]", "1s", "malformed-set"),
        ("99222s5555z12f [111s]", "1s", "winning-tile-not-in-hand"),
        ("999222777m11j [123f]", "1f", "winning-tile-not-in-hand"),
        ("11199222s5555z12f", None, "no-winning-tile"),
    ],
)
def test_impossible_tiles(hand, winning_tile, code):
    with refused(code):
        score("american", hand, winning_tile)


def test_more_jokers_can_be_put_in_the_set():
    assert on_card("111111 222222 FF", "112m12f111111111j", options={"jokers": 9}).legal


def near(lines, hand):
    return [(line.name, line.tiles, line.note.code) for line in on_card(lines, hand).uncounted]


def test_the_nearest_lines_come_first_with_what_they_lack():
    lines = "NNNN SSSS EEE WWW\n1111 2 3 4444 FFFF (any run)\n111 99 222 0000 FF\nFFFFFFFF 555555"
    first, second, third = near(lines, "5555678p1j9s12345f")
    assert first == ("Hands, line 2", "88p", "card-lacks")
    assert second == ("Hands, line 4", "55p11f", "card-lacks")
    assert third[0] == "Hands, line 3"


@pytest.mark.parametrize(
    ("ending", "hand", "tiles", "why"),
    [
        ("X 25", "1119222s5555z12f1j", "9s", "card-lacks-real"),
        ("C 25", "99222s5555z12f [111s]", "", "card-concealed-only"),
        ("X 25", "11199222s5z12f [555z]", "", "card-other-exposures"),
        ("X 25", "11199222s5z12f [777m]", "", "card-other-exposures"),
    ],
)
def test_a_near_miss_says_what_stands_in_the_way(ending, hand, tiles, why):
    assert near(f"111 99 222 0000 FF {ending}", hand) == [("Hands, line 1", tiles, why)]


# Properties, on the practice card.

CARD = Card.parse(dict(practice_card()))
TARGETS = [list(read_line(line.pattern).targets()) for line in CARD.lines]


def random_groups(chance, place):
    """A hand of this line: each group's faces and whether it is a set, with jokers in the sets."""
    while True:
        groups = [(list(tiles), is_set) for tiles, is_set in chance.choice(TARGETS[place]).groups()]
        for faces, is_set in groups:
            jokers = chance.randint(0, len(faces)) if is_set and chance.random() < 0.6 else 0
            faces[:jokers] = [JOKER] * jokers
        counts = Counter(face for faces, _ in groups for face in faces)
        if counts.pop(JOKER, 0) < 8 and all(counts[tile] <= COPIES[tile] for tile in counts):
            return groups


def hand_of(chance, groups, *, concealed):
    loose, melds = [], []
    for faces, is_set in groups:
        if loose and is_set and not concealed and set(faces) != {JOKER} and chance.random() < 0.5:
            melds.append(meld(faces, exposed=True))
        else:
            loose += faces
    return make_hand(loose, melds, chance.choice(loose))


def lines_matched(hand):
    return [place for place, _target in index_card(CARD).matches(holding_of(hand))]


def fits(hand, target):
    """The rule of matching, said slowly."""
    groups, holding = list(target.groups()), holding_of(hand)
    for tile, size in holding.exposures:
        if (bytes([tile]) * size, True) not in groups:
            return False
        groups.remove((bytes([tile]) * size, True))
    real = Counter(tile for tiles, is_set in groups if not is_set for tile in tiles)
    return real <= holding.concealed <= Counter(tile for tiles, _ in groups for tile in tiles)


@pytest.mark.parametrize("place", range(len(CARD.lines)), ids=[line.id for line in CARD.lines])
def test_a_hand_built_from_a_line_with_jokers_in_its_sets_matches(place):
    chance, line, runtime = random.Random(place), CARD.lines[place], engine.shipped("american")
    for _ in range(25):
        groups = random_groups(chance, place)
        hand = hand_of(chance, groups, concealed=line.concealed)
        assert place in lines_matched(hand), hand
        found = runtime.win(hand, {"win_by": "self_draw"}).score
        assert sorted(engine.parse_hand(" ".join(found.sets)).faces) == sorted(hand.faces)
        assert len(found.stand_ins) == hand.faces.count(JOKER)


WITH_SINGLES = [place for place, targets in enumerate(TARGETS) if targets[0].needs()[0]]


@pytest.mark.parametrize("place", WITH_SINGLES)
def test_a_joker_in_a_single_or_a_pair_spoils_the_line(place):
    chance = random.Random(place)
    for _ in range(25):
        # The sets stay whole, since two real tiles of a set could pass for the pair.
        groups = [(list(tiles), is_set) for tiles, is_set in chance.choice(TARGETS[place]).groups()]
        faces = chance.choice([faces for faces, is_set in groups if not is_set])
        faces[chance.randrange(len(faces))] = JOKER
        spoilt = hand_of(chance, groups, concealed=True)
        assert place not in lines_matched(spoilt), spoilt


def test_the_index_agrees_with_trying_every_hand():
    chance, everything = random.Random(1), range(len(CARD.lines))
    for _ in range(25):
        groups = random_groups(chance, chance.choice(everything))
        if chance.random() < 0.5:
            groups[0][0][0] = chance.randrange(len(COPIES))
        hand = hand_of(chance, groups, concealed=False)
        allowed = [
            place for place in everything if not (hand.melds and CARD.lines[place].concealed)
        ]
        slowly = [place for place in allowed if any(fits(hand, one) for one in TARGETS[place])]
        assert lines_matched(hand) == slowly, hand


def test_the_nearest_line_is_the_one_that_lacks_least():
    chance = random.Random(2)
    for _ in range(3):
        hand = make_hand(chance.sample([*range(len(COPIES)), JOKER] * 3, 14))
        nearest = list(index_card(CARD).nearest(holding_of(hand)))
        lacking = [len(lay_out(hand, target).missing) for _place, target in nearest]
        assert lacking == sorted(lacking)
        assert lacking == [
            min(len(lay_out(hand, target).missing) for target in TARGETS[place])
            for place, _target in nearest
        ]
