"""From an entry back to what its form would have sent."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.http import QueryDict

from games.table.forms.outcomes import SELF_DRAWN, key_of
from games.table.habits import way_of
from rules.engine.play.entries import parse_entry
from rules.engine.progression import GameState
from rules.engine.seats import WIND_IDS
from rules.forms.fields import token

Fields = Iterator[tuple[str, Any]]


def form_data(entry: Mapping[str, Any], state: GameState) -> QueryDict:
    data = QueryDict(mutable=True)
    for name, answer in _fields(entry, state):
        if isinstance(answer, list | tuple):
            data.setlist(name, [token(each) for each in answer])
        elif answer is not None and answer is not False:
            data[name] = token(answer)
    return data


def _fields(entry: Mapping[str, Any], state: GameState) -> Fields:
    reason = getattr(parse_entry(entry), "reason", None)  # A penalty has one by default.
    key = key_of(entry["outcome"], reason)
    yield from {"outcome": key, "note": entry.get("note")}.items()
    if key == "transfer" and entry["amount"] < 0:
        entry = {"from": entry["to"], "to": entry["from"], "amount": -entry["amount"]}
    if key != "win":
        yield from _prefixed(key, entry)
        return
    discarder = entry["wins"][0].get("from")
    yield "from", SELF_DRAWN if discarder is None else discarder
    yield "winners", len(entry["wins"])
    declared = [win["player"] for win in entry["wins"] if win.get("evidence", {}).get("riichi")]
    yield "win-riichi", sorted({*entry.get("riichi", ()), *declared})
    for place, claim in enumerate(entry["wins"]):
        yield from _claim(f"w{place}", claim, state)
    for player, other in entry.get("others", {}).items():
        yield from _other(f"o{player}", other)


def _other(prefix: str, other: Mapping[str, Any]) -> Fields:
    rules = {key: count for key, count in (other.get("rules") or {}).items() if count}
    if other.get("hand") is not None:
        yield from {f"{prefix}-way": "tiles", f"{prefix}t-hand": other["hand"]}.items()
        yield from _prefixed(f"{prefix}e", other.get("evidence", {}))
    elif rules:
        yield f"{prefix}-way", "patterns"
        yield from _prefixed(f"{prefix}p-rule", rules)
    else:
        yield f"{prefix}v-value", other.get("value") or 0


def _claim(prefix: str, claim: Mapping[str, Any], state: GameState) -> Fields:
    way, claimed = way_of(claim), dict(claim.get("claimed") or {})
    yield from _prefixed(prefix, {"player": claim["player"], "way": way})
    yield from _prefixed(f"{prefix}p-rule", claimed.pop("rules", {}))
    yield from _prefixed(f"{prefix}{'p' if way == 'patterns' else 'v'}", claimed)
    yield f"{prefix}t-hand", claim.get("hand")
    yield f"{prefix}t-hand_win", claim.get("winning_tile")
    yield from _prefixed(f"{prefix}e", claim.get("evidence", {}))
    if claim.get("liable") in state.seating:
        yield f"{prefix}e-liable", WIND_IDS[state.seat_of(claim["liable"])]


def _prefixed(prefix: str, answers: Mapping[str, Any]) -> Fields:
    return ((f"{prefix}-{name}", answer) for name, answer in answers.items())
