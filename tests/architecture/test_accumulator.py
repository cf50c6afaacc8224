"""One kernel serves six profiles: their tiles, shapes, policies, payments and games."""

import pytest

from rules import engine
from rules.engine.settlement.netting import net
from tests.rules.engine.grammars.accumulator.support import DRAW, scored
from tests.rules.engine.support import refused, replay, win

PROFILES = ["mcr", "hong-kong", "new-style", "taiwanese", "taiwanese-mt", "zung-jung"]
FLUSH = "234678p33z [999p] [123p]"


@pytest.mark.parametrize(
    ("name", "options", "size"),
    [
        ("mcr", {}, 144),
        ("mcr", {"flowers": False}, 136),
        ("zung-jung", {}, 136),
        ("zung-jung", {"flowers": True}, 144),
        ("new-style", {"flowers": True, "jokers": 16}, 160),
    ],
)
def test_b_the_tile_set_is_data(name, options, size):
    assert engine.shipped(name).with_options(options).profile.tile_set.size == size


@pytest.mark.parametrize("hand", [f"{FLUSH} 1f", "234678p3z1j [999p] [123p]", f"{FLUSH}0p"])
def test_b_a_tile_that_the_set_lacks_is_refused(hand):
    with refused("tile-not-in-set"):
        scored("new-style", f"{hand}/2p")


@pytest.mark.parametrize(
    ("name", "hand", "groups"),
    [
        ("hong-kong", f"{FLUSH}/2p", 5),
        ("taiwanese", f"{FLUSH} [555p]/2p", 6),
        ("taiwanese-mt", "1144888m2277p3399s11z/3s", 8),
        ("zung-jung", "1144m2277p3399s66z/3s", 7),
        ("mcr", "147m258p369s11z [567p]/1m", 5),
        ("mcr", "147m25p39s1234567z/1m", 4),
    ],
)
def test_c_shapes_of_four_sets_five_sets_and_none(name, hand, groups):
    result = scored(name, hand)
    assert result["legal"]
    assert len(result["sets"]) == groups


@pytest.mark.parametrize(
    ("interaction", "value"),
    [
        pytest.param("additive", 47, id="additive"),
        pytest.param("exclusions", 46, id="exclusion lists"),
        pytest.param("principles", 44, id="non-combination"),
    ],
)
def test_e_the_interaction_policy_is_a_setting(interaction, value):
    overrides = engine.Overrides(settings={"config.interaction": {"id": interaction}})
    runtime = engine.compile_profile(engine.resolve(engine.shipped_profile("mcr"), overrides))
    assert (
        runtime.win(engine.parse_hand("34555m [123m] [456m] [789m]", "3m"), {}).score.value == value
    )


@pytest.mark.parametrize(
    ("name", "hand", "options", "expected"),
    [
        pytest.param("hong-kong", f"{FLUSH} 1f/2p", {"minimum": 4}, (False, 3), id="minimum"),
        pytest.param("mcr", f"{FLUSH} 1f/2p", {}, (False, 8), id="bonus outside the minimum"),
        pytest.param("mcr", f"{FLUSH} 1f/2p self", {}, (True, 9), id="late bonus"),
        pytest.param("zung-jung", "234m567p44z [7777s] [9999s]/2m", {}, (True, 20), id="series"),
        pytest.param("zung-jung", "234m567p44z [678s] [999s]/2m", {}, (True, 1), id="floor"),
        pytest.param("hong-kong", f"{FLUSH}/2p self", {"limit": 4}, (True, 4), id="cap"),
    ],
)
def test_e_the_stages_of_the_kernel(name, hand, options, expected):
    result = scored(name, hand, **options)
    assert (result["legal"], result["value"]) == expected


def test_e_conversion_changes_the_payment_and_not_the_value():
    tables = ("half_spicy", "full_spicy", "faan_laak")
    results = [scored("hong-kong", f"{FLUSH}/2p self", conversion=table) for table in tables]
    assert [(r["value"], r["net"]["west"]) for r in results] == [(5, -48), (5, -64), (5, -32)]


@pytest.mark.parametrize("name", PROFILES)
def test_g_every_example_is_paid_in_common_transfers_that_sum_to_zero(name):
    examples = [rule.example for rule in engine.shipped_profile(name).rules if rule.example]
    for example in examples:
        payments = engine.score({"profile": name, **example.to_json()}).payments
        assert payments
        assert all(type(paid) is engine.Transfer and paid.amount > 0 for paid in payments)
        assert set(net(payments)) <= set(range(4))
    game = replay(name, win(0, value=9), win(2, 1, value=12), DRAW, starting_points=0)
    assert [sum(row) for row in game["balances"]] == [0, 0, 0]


@pytest.mark.parametrize("name", PROFILES)
def test_h_the_dealer_is_kept_or_the_deal_always_passes(name):
    passed = [bool(events) for events in replay(name, win(0, value=9), DRAW)["events"]]
    assert passed == [name in ("mcr", "zung-jung")] * 2


@pytest.mark.parametrize("name", PROFILES)
def test_h_sixteen_turns_of_the_deal_end_a_game(name):
    deals = [win((turn + 1) % 4, value=9) for turn in range(16)]
    assert not replay(name, *deals[:-1])["finished"]
    assert replay(name, *deals)["finished"]
