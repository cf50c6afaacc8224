"""Where losing hands score too."""

import pytest

from rules.engine import score
from tests.rules.calculator.support import text_of

WINNER = {"hand": "234p111666p99p [555z]", "winning_tile": "9p"}
LOSER = "111m23s45p99m1z [777z] 2f"
TABLE = {
    "rules": "bmja",
    "way": "table",
    "hand": WINNER["hand"],
    "hand_win": "9p",
    "seat_wind": "south",
    "discarder": "west",
    "east-hand": LOSER,
    "west-value": "24",
}


@pytest.fixture
def calculate(client, load_profile):
    load_profile("bmja")
    return lambda **query: client.get("/calculator/", query)


def test_a_losing_hand_is_scored(calculate):
    response = calculate(rules="bmja", way="losing", hand=LOSER)
    assert (
        response.context["result"].score.value
        == score({"profile": "bmja", "hand": LOSER}).score.value
        > 0
    )
    assert "Who pays whom" not in text_of(response)


def test_all_hands_are_settled(calculate):
    request = {
        "profile": "bmja",
        **WINNER,
        "evidence": {"seat_wind": "south", "discarder": "west"},
        "others": {"east": {"hand": LOSER}, "west": {"value": 24}},
    }
    response = calculate(**TABLE)
    assert response.context["result"].to_json() == score(request).to_json()
    assert "The fewest payments that settle it" in text_of(response)
    assert "south-hand" not in response.text


@pytest.mark.parametrize(
    ("change", "seat", "cause"),
    [
        ({"east-hand": "123m"}, "east", "has 3 tiles"),
        ({"east-value": "8"}, "east", "either the tiles or the value"),
        ({"west-value": "-2"}, "west", "whole number"),
    ],
    ids=str,
)
def test_an_error_in_another_hand_stands_at_that_seat(calculate, change, seat, cause):
    html = calculate(**TABLE | change).text
    assert (
        cause
        in html.partition(f'id="{seat}-hand" class="seat" open')[2].partition('class="seat"')[0]
    )


def test_a_goulash_brings_wild_tiles_to_the_picker(client, calculate):
    def wild_tiles(response):
        return response.context["way"].tiles.fields["hand"].widget.settings()["tiles"]["1j"][2]

    assert wild_tiles(calculate(rules="bmja")) == 0
    ticked = client.get("/calculator/?rules=bmja&goulash=on", headers={"HX-Target": "result"})
    assert (wild_tiles(ticked), ticked["HX-Retarget"]) == (4, "#calculator")
    short = {"rules": "bmja", "hand": "111999p1z [555z] [66z1j]", "goulash": "true"}
    assert "1z" in client.get("/calculator/waits/", short).json()["waits"]
