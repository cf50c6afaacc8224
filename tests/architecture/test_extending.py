"""The recipes in the manual are whole: each addition is made in one place."""

from typing import Literal

import pytest

from games.services.evenings import stop_game
from games.services.starting import start_game
from players.access import HOST
from rules.engine import Transfer, controls
from rules.engine.layouts import every_group, touching
from rules.engine.play.entries import ENTRY_KINDS, Entry, Outcome, Player, entry_kind, parse_entry
from rules.engine.predicates.base import PREDICATES, predicate
from rules.engine.seats import others
from rules.engine.tiles import ranks
from tests.games.pages.support import words
from tests.games.support import balances
from tests.games.table.support import Phone, a_win
from tests.rules.fixtures import stored_profile
from tests.stats.support import figures, statistics


@pytest.fixture(autouse=True)
def own_registries(monkeypatch):
    for registry in (ENTRY_KINDS, PREDICATES):
        monkeypatch.setattr(registry, "_entries", dict(registry.items()))


def hong_kong_table(roster, **overrides):
    version = stored_profile("hong-kong")
    club = roster[0].club
    return Phone(
        start_game(actor=HOST, version=version, club=club, players=roster, overrides=overrides)
    )


@pytest.mark.sqlite_only
def test_a_new_kind_of_entry(roster, reader):
    @entry_kind
    class TeaEntry(Entry):
        outcome: Literal["tea"]
        player: Player

        @classmethod
        def outcomes(cls, runtime):
            who = controls.Question("player", "Who?", controls.Players(several=False))
            return [Outcome("tea", None, "Made the tea", [who])]

        def settle(self, deal):
            seat = deal.seat(self.player, "player")
            paid = [
                Transfer(payer, seat, 5, "adjustment") for payer in others(seat, deal.table.seats)
            ]
            return deal.result("tea", paid, bonus_for=self.player)

    phone = hong_kong_table(roster)
    opening = balances(phone.game)
    assert phone.save({"outcome": "tea", "tea-player": 1}) == "stored"
    assert phone.save({"outcome": "draw"}) == "stored"
    assert [now - was for was, now in zip(opening, balances(phone.game), strict=True)] == [
        -5,
        15,
        -5,
        -5,
    ]
    assert "1. Made the tea: Bo" in words(phone.client.get(phone.url("sheet")))
    assert parse_entry({"outcome": "tea", "player": 1}).renumbered([3, 2, 1, 0]).player == 2

    stop_game(actor=HOST, game=phone.game)
    counted = figures(statistics(reader, roster[1]))
    assert (phone.game.entry_count, phone.game.deal_count) == (2, 1)
    assert [counted[name][0] for name in ("deals", "bonuses", "bonus_points")] == [1, 1, 15]


@pytest.mark.sqlite_only
def test_a_new_predicate(roster, reader):
    @predicate("toy-fives", "Every group has a five.", layouts=every_group(touching(ranks(5))))
    def toy_fives(reading):
        return reading.regular and all(group.kinds & ranks(5) for group in reading.groups)

    rule = {"id": "house-fives", "name": "High Five", "predicate": "toy-fives", "value": 4}
    phone = hong_kong_table(roster, added=[rule])
    ticks = {**a_win(1, 0), "w0-way": "patterns", "w0p-rule-house-fives": 1}
    assert "4 faan" in phone.preview(ticks)
    assert phone.save() == "stored"
    tiles = {"w0-way": "tiles", "w0t-hand": "345m456p55s [567s] [555m]", "w0t-hand_win": "3m"}
    assert phone.save({**a_win(1, 0), **tiles}) == "stored"
    assert words(phone.client.get(phone.url("sheet"))).count("High Five") == 2

    stop_game(actor=HOST, game=phone.game)
    [own] = statistics(reader, roster[1])["rulesets"]
    assert {one["id"]: one["hands"] for one in own["patterns"]}["rule:house-fives"] == 2
