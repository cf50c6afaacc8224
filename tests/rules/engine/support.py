"""Short ways to ask the engine, in tile notation."""

from contextlib import contextmanager

import pytest

from rules import engine
from rules.engine.evidence import Evidence
from rules.engine.predicates import PREDICATES
from rules.engine.reading import Situation
from rules.engine.shapes import SHAPES
from rules.engine.tilesets import TileSet


def score(profile, hand, winning_tile=None, *, options=None, others=None, **evidence):
    """The result as JSON, with each seat's `net` and the `rules` that counted."""
    request = {"profile": profile, "hand": hand, "winning_tile": winning_tile, "evidence": evidence}
    result = engine.score({**request, "options": options, "others": others}).to_json()
    net = {}
    for paid in result["payments"]:
        net[paid["from"]] = net.get(paid["from"], 0) - paid["amount"]
        net[paid["to"]] = net.get(paid["to"], 0) + paid["amount"]
    net.pop("table", None)
    return {**result, "net": net, "rules": [line["rule"] for line in result["lines"]]}


def replay(profile, *deals, **options):
    players = list("ABCD"[: engine.shipped(profile).profile.seats])
    request = {"profile": profile, "options": options, "players": players, "deals": list(deals)}
    return engine.replay(request).to_json()


def claim(player, discarder=None, *, liable=None, evidence=None, **claimed):
    said = {"player": player, "from": discarder, "liable": liable, "claimed": claimed}
    return {**said, "evidence": evidence or {}}


def win(player, discarder=None, **claimed):
    """An entry for one win, given by its value."""
    return {"outcome": "win", "wins": [claim(player, discarder, **claimed)]}


@contextmanager
def refused(code):
    with pytest.raises(engine.RuleError) as caught:
        yield caught
    assert caught.value.code == code, caught.value.to_json()


def holds(predicate, hand, winning_tile, params=None, **evidence):
    """Whether a predicate is true of any reading of a hand, in any shape of its size."""
    parsed = engine.parse_hand(hand, winning_tile)
    shapes = [shape for shape in SHAPES.values() if shape.size == parsed.size]
    tile_set = TileSet(id="standard", flowers=True)
    readings = list(Situation(parsed, Evidence(**evidence), shapes, tile_set).readings())
    assert readings, f"{hand} is not complete"
    test = PREDICATES[predicate].bind(params or {})
    return any(test(reading) for reading in readings)
