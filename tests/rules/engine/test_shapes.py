import pytest
from hypothesis import given

from rules.engine import parse_hand
from rules.engine.notation import write_tiles
from rules.engine.shapes import SHAPES, waits
from rules.engine.tiles import PLAYING_TILES, kinds_of, tiles_in
from tests.rules.engine.strategies import hands

FOURTEEN = [SHAPES[key] for key in ("four-sets", "seven-pairs", "thirteen-orphans")]


def groupings(shape, tiles):
    found = SHAPES[shape].groupings(parse_hand(tiles).concealed)
    return {" ".join(group.text for group in grouping) for grouping in found}


@pytest.mark.parametrize(
    ("shape", "tiles", "expected"),
    [
        ("four-sets", "111222333m55z", {"111m 222m 333m 55z", "123m 123m 123m 55z"}),
        ("four-sets", "11223344m", {"11m 234m 234m", "123m 123m 44m"}),
        ("four-sets", "89m1p55z", set()),
        ("four-sets", "123z55p", set()),
        ("four-sets", "11m22p33s44z", set()),
        ("five-sets", "123456789m111222p33s", {"123m 456m 789m 111p 222p 33s"}),
        ("seven-pairs", "1111m2233p445566s", {"11m 11m 22p 33p 44s 55s 66s"}),
        ("seven-different-pairs", "1111m2233p445566s", set()),
        ("seven-pairs-and-pung", "1199m2233p4455666s77z", {"11m 99m 22p 33p 44s 55s 77z 666s"}),
        ("thirteen-orphans", "19m19p19s12345677z", {"19m19p19s123456z 77z"}),
        ("thirteen-orphans", "119m19p19s1234566z", set()),
    ],
)
def test_every_grouping(shape, tiles, expected):
    assert groupings(shape, tiles) == expected


@pytest.mark.parametrize(
    ("tiles", "expected"),
    [
        ("1112345678999p", "123456789p"),
        ("19m19p19s1234567z", "19m19p19s1234567z"),
        ("4556m", "5m"),
        ("2444m", "23m"),
        ("1111m", "1m"),
        ("1133m2255p4477s6z", "6z"),
        ("147m258p369s1234z", ""),
    ],
)
def test_waits(tiles, expected):
    assert write_tiles(tiles_in(waits(parse_hand(tiles).concealed, FOURTEEN))) == expected


@given(hands())
def test_the_short_cuts_miss_no_wait(hand):
    held = hand.before_winning()
    completing = [
        tile
        for tile in PLAYING_TILES
        if any(shape.groupings(tuple(sorted((*held, tile)))) for shape in FOURTEEN)
    ]
    assert hand.winning_tile in completing
    assert waits(held, FOURTEEN) == kinds_of(completing)
