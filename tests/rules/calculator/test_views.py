import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.calculator.addresses import calculator_url
from rules.engine.evidence import FACTS
from tests.players.factories import ClubFactory
from tests.rules.calculator.support import house_rules, many_bonuses, queries_for, text_of

URL = "/calculator/"
HAND = {
    "rules": "riichi-ema",
    "hand": "234m234p234567s55p",
    "hand_win": "7s",
    "seat_wind": "south",
    "discarder": "west",
}
CHANGE = {"HX-Request": "true", "HX-Target": "result"}

pytestmark = [pytest.mark.usefixtures("ema"), pytest.mark.sqlite_only]


def test_a_hand_is_scored_and_paid(client):
    text = text_of(client.get(URL, HAND))
    assert "8,000 points Mangan · 4 han · 30 fu" in text
    assert "West pays South" in text


def test_it_asks_for_the_discarder_before_it_names_a_payer(client):
    assert "Say who threw the winning tile" in text_of(client.get(URL, HAND | {"discarder": ""}))


@pytest.mark.parametrize(
    "change", [{"preset": "2016 edition"}, {"options": '{"kiriage_mangan": false}'}], ids=str
)
def test_presets_and_options_change_the_score(client, change):
    assert "7,700 points" in text_of(client.get(URL, HAND | change))


def test_a_visitors_own_rules_travel_in_the_address(client):
    url = calculator_url("riichi-ema", HAND["hand"], "7s", overrides={"added": many_bonuses(2)})
    text = text_of(client.get(url))
    assert "Bonus 1: added (1 han, closed only)" in text
    assert "Haneman · 6 han" in text


def test_one_tile_short_shows_each_wait(client):
    short = HAND | {"hand": "234m234p23456s55p", "hand_win": ""}
    waits = client.get(URL, short).context["waits"]
    assert [(code, score.value) for code, score, _url in waits] == [
        ("1s", 1000),
        ("4s", 8000),
        ("7s", 8000),
    ]
    assert "8,000 points" in text_of(client.get(waits[-1][-1]))
    assert client.get("/calculator/waits/", short).json() == {"waits": ["1s", "4s", "7s"]}


def test_a_claimed_value_is_paid(client):
    claim = {"way": "value", "claim-han": "3", "claim-fu": "30", "win_by": "self_draw"}
    assert "East receives 6,000" in text_of(client.get(URL, {"rules": "riichi-ema", **claim}))


def test_a_line_of_the_card_can_be_claimed(client, load_profile):
    line = load_profile("american").profile.config.card.lines[0]
    claim = {"rules": "american", "way": "value", "claim-target": line.id, "win_by": "self_draw"}
    text = text_of(client.get(URL, claim | {"jokerless": "on"}))
    assert f"East receives {line.value * 12}" in text


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"hand": "11111m234p23456s7s"}, "hand", "5 copies of 1m"),
        ({"hand": "11111m"}, "hand", "5 copies of 1m"),
        ({"hand": "234m234p234567s555p"}, "hand", "has 15 tiles"),
        ({"hand": "234m [135p]"}, "hand", "not a chow"),
        ({"hand": "<b>"}, "hand", "Cannot read"),
        ({"hand_win": "9m"}, "hand", "must be among"),
        ({"dora_indicators": "8z"}, "dora_indicators", "no tile 8z"),
        ({"rules": "riichi-emu"}, "rules", "no such ruleset"),
        ({"options": '{"limit": 3}'}, "rules", "cannot be used"),
        ({"options": "[1]"}, "rules", "cannot be used"),
        ({"overrides": '{"settings": {"seats": 3}}'}, "rules", "cannot be used"),
        ({"way": "value", "claim-han_other": "0"}, "claim-han", "from 1 to"),
    ],
    ids=str,
)
def test_an_error_stands_beside_its_field(client, change, field, cause):
    html = client.get(URL, HAND | change).text
    assert cause in html.partition(f'id="id_{field}_error"')[2].partition("</ul>")[0]
    assert "Not scored" in html
    assert "<b>" not in html


def test_back_stops_at_each_hand_but_not_at_each_answer(client):
    sent = HAND | {"round_wind": "east", "riichi": ""}
    address = client.get(URL, sent, headers=CHANGE)["HX-Push-Url"]
    assert address == calculator_url(
        "riichi-ema", HAND["hand"], "7s", {"seat_wind": "south", "discarder": "west"}
    )
    headers = CHANGE | {"HX-Current-URL": address}
    assert (
        "riichi=riichi"
        in client.get(URL, sent | {"riichi": "riichi"}, headers=headers)["HX-Replace-Url"]
    )


def test_it_opens_with_the_rules_last_used(client, load_profile):
    load_profile("sanma")
    client.get(URL, {"rules": "sanma"})
    assert client.get(URL).context["rules"].name == "sanma"


def test_a_private_clubs_rules_stay_private(client, ema):
    slug = house_rules(ClubFactory(), ema, options={"red_fives": True}).ruleset.slug
    for url in (URL, "/calculator/everywhere/", "/rules/", "/rules/compare/"):
        query = HAND | {"rules": slug, "left": slug, "right": "riichi-ema"}
        assert "Thursday" not in text_of(client.get(url, query))
        assert "Thursday" not in text_of(client.get(url, HAND))


def test_queries_do_not_grow_with_the_rules(client, ema):
    larger = house_rules(ClubFactory(is_public=True), ema, added=many_bonuses(100))
    for url in (URL, "/calculator/everywhere/"):
        assert queries_for(client, url, HAND) == 1
        assert queries_for(client, url, HAND | {"rules": larger.ruleset.slug}) == 1


def test_one_hand_under_every_ruleset(client, load_profile):
    for name in ("riichi-tenhou", "sanma"):
        load_profile(name)
    red = HAND | {"rules": "riichi-tenhou", "hand": "234m234p234567s05p"}
    text = text_of(client.get("/calculator/everywhere/", red))
    assert "Riichi, EMA Mangan · 4 han · 30 fu Red fives count as plain ones. 8,000 points" in text
    assert "(Ari Ari) Mangan · 5 han · 30 fu 8,000 points" in text
    assert "Sanma These rules play without 2m (2 of characters). No win" in text


def test_under_every_ruleset_the_chosen_house_rules_have_their_row(client):
    page = client.get("/calculator/everywhere/", HAND | {"options": '{"kiriage_mangan": false}'})
    own, published = page.context["verdicts"]
    assert (own.title, own.score.value) == ("Riichi, EMA · With house rules", 7700)
    assert (published.title, published.score.value) == ("Riichi, EMA", 8000)
    assert "7,700 points" in text_of(client.get(own.url))


def test_the_hand_comes_back_from_the_editor(client):
    changed = client.get(URL, HAND, headers=CHANGE)
    assert 'id="rules-links" hx-swap-oob' in changed.text
    sent = {"option": "kiriage_mangan", "set-kiriage_mangan": "false"}
    editor = client.post(changed.context["editor_url"], sent, follow=True)
    back = client.get(URL + editor.context["workspace"].query, follow=True)
    assert "Back to your hand" in editor.text
    assert "7,700 points" in text_of(back)
    assert "West pays South" in text_of(back)


FIELDS = [*FACTS, *HAND, "way", "preset", "options", "overrides", "claim-han", "south-hand"]
TYPED = st.one_of(
    st.text(max_size=8),
    st.text("0123456789mpszfj[]() ", max_size=24),
    st.sampled_from(["on", "value", "table", "losing", "self_draw", "kong", "north", "{}", "1f"]),
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(change=st.dictionaries(st.sampled_from(FIELDS), TYPED, max_size=4))
def test_whatever_is_typed_gets_a_page(client, change):
    assert client.get(URL, HAND | change, headers=CHANGE).status_code == 200
