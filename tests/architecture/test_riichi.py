"""One Riichi engine, with five profiles that differ in nothing but data."""

import pytest

from rules.engine import Overrides, resolve, shipped, shipped_profile
from tests.rules.engine.support import refused, score

PROFILES = ("riichi-ema", "riichi-wrc", "riichi-mleague", "riichi-tenhou", "sanma")


def test_one_scorer_serves_them_all():
    assert len({type(shipped(name).scorer) for name in PROFILES}) == 1
    assert [shipped_profile(name).tile_set.size for name in PROFILES] == [136] * 4 + [108]


@pytest.mark.parametrize(
    ("name", "value"), [("riichi-ema", 5200), ("riichi-tenhou", 5200), ("sanma", 6000)]
)
def test_one_request_under_each(name, value):
    evidence = {"seat_wind": "south", "win_by": "self_draw", "riichi": "riichi", "nuki": 1}
    assert score(name, "234567p234678s88s", "2p", **evidence)["value"] == value


def test_a_red_five_is_a_five_where_the_set_has_one():
    hand = ("234067p234678s88s", "2p")
    assert score("riichi-tenhou", *hand)["rules"][:3] == ["pinfu", "tanyao", "aka-dora"]
    with refused("tile-not-in-set"):
        score("riichi-ema", *hand)


def test_options_alone_turn_one_profile_into_another():
    ema, tenhou = shipped_profile("riichi-ema"), shipped_profile("riichi-tenhou")
    reached = resolve(ema, Overrides(options=dict(tenhou.option_values)))
    assert reached.fingerprint == tenhou.fingerprint
