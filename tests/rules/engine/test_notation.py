import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import RuleError, parse_hand
from rules.engine.tiles import CODES
from tests.rules.engine.strategies import hands
from tests.rules.engine.support import refused


@pytest.mark.parametrize(
    "typed",
    [
        "234m05p567s [789s] (1111z) 15f",
        "  234M 05P\t567S[789S](1111Z)15F\r\n",
        "5f 7s6s5s 5p0p 432m [897s] 1f (1z1z1z1z)",
        "2 3 4 m, 0 5 p, 5 6 7 s, [ 7 8 9 s ], (1111z), 1f, 5f",
        "\ufeff２３４ｍ０５ｐ５６７ｓ［７８９ｓ］（１１１１ｚ）１５ｆ",
    ],
)
def test_what_people_type_is_one_hand(typed):
    assert str(parse_hand(typed)) == "234m05p567s [789s] (1111z) 15f"


@pytest.mark.parametrize(
    ("typed", "code", "named"),
    [
        ("123m45", "bad-notation", '"45"'),
        ("m123", "bad-notation", '"m123"'),
        ("123[456p]m", "bad-notation", '"123"'),
        ("123m [456p", "bad-notation", "bracket"),
        ("123m [456p)", "bad-notation", "bracket"),
        ("[[123m]]", "bad-notation", "bracket"),
        ("128z", "unknown-tile", "8z"),
        ("123x", "unknown-tile", "1x"),
        ("1m" * 201, "too-large", "400"),
    ],
)
def test_an_error_names_what_cannot_be_read(typed, code, named):
    with refused(code) as caught:
        parse_hand(typed)
    assert named in str(caught.value)
    assert caught.value.field == "hand"


def test_the_winning_tile_is_one_tile():
    assert CODES[parse_hand("05p", " 0P ").winning_face] == "0p"
    with refused("bad-winning-tile"):
        parse_hand("55p", "55p")


@given(hands())
def test_notation_round_trips(hand):
    assert parse_hand(str(hand), CODES[hand.winning_face]) == hand


@given(st.text("0159mpzjfx[]() \0\ud800", max_size=20))
def test_any_text_is_a_hand_or_an_error(text):
    try:
        hand = parse_hand(text)
    except RuleError as error:
        assert error.to_json()["error"]["message"].encode()  # noqa: PT017
    else:
        assert parse_hand(str(hand)) == hand
