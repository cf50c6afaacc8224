"""What a table enters for a deal. Players are numbered from 0 in their first seats."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from ..errors import RuleError, unknown
from ..runtime import OtherHand
from ..spec import Amount, Label, Many, Note, Points, Spec
from ..words import _

ENTRY_FORMAT = 1

Player = Annotated[int, Field(ge=0)]
Players = Annotated[Many[Player], Field(max_length=4)]


class Claim(Spec):
    """One player's claim to have won: by tiles, or `claimed` without them."""

    player: Player
    discarder: Player | None = Field(None, alias="from")
    liable: Player | None = None
    hand: Note | None = None
    winning_tile: Label | None = None
    claimed: dict[str, Any] | None = None
    evidence: dict[str, Any] = {}


class _Entry(Spec):
    format: Literal[1] = 1
    note: Note = ""


class WinEntry(_Entry):
    outcome: Literal["win"]
    wins: Annotated[Many[Claim], Field(min_length=1, max_length=3)]
    riichi: Players = ()
    others: dict[str, OtherHand] = {}


class DrawEntry(_Entry):
    outcome: Literal["draw"]
    ready: Players = ()
    riichi: Players = ()
    nagashi: Players = ()
    dead: Players = ()


class AbortEntry(_Entry):
    outcome: Literal["abort"]
    reason: Label | None = None
    riichi: Players = ()


class PenaltyEntry(_Entry):
    outcome: Literal["penalty"]
    player: Player
    reason: Label = "false_win"
    riichi: Players = ()  # These deposits go back, so they never reach the table.
    amount: Amount | None = None
    value: Amount | None = None
    intact: Player | None = None


class TransferEntry(_Entry):
    outcome: Literal["transfer"]
    payer: Player | Literal["table"] = Field(alias="from")
    payee: Player | Literal["table"] = Field(alias="to")
    amount: Points


Entry = WinEntry | DrawEntry | AbortEntry | PenaltyEntry | TransferEntry

_BY_OUTCOME: dict[str, type[Entry]] = {
    "win": WinEntry,
    "draw": DrawEntry,
    "abort": AbortEntry,
    "penalty": PenaltyEntry,
    "transfer": TransferEntry,
}


def parse_entry(data: object) -> Entry:
    if not isinstance(data, dict) or not isinstance(data.get("outcome"), str):
        raise RuleError("bad-entry", _("A deal is an object with an outcome."))
    if data["outcome"] not in _BY_OUTCOME:
        raise unknown("unknown-outcome", _("outcome"), data["outcome"], _BY_OUTCOME, "outcome")
    return _BY_OUTCOME[data["outcome"]].parse(data)


def entry_to_json(entry: Entry) -> dict[str, Any]:
    """The form in which an entry is stored."""
    return {"format": ENTRY_FORMAT, **entry.to_json()}


def without_tiles(entry: Mapping[str, Any]) -> dict[str, Any]:
    """A stored entry for those who may not see its card: a winning hand is a sample of a line."""
    kept = {name: said for name, said in entry.items() if name not in ("hand", "winning_tile")}
    if "wins" in entry:
        kept["wins"] = [without_tiles(win) for win in entry["wins"]]
    return kept


_NAMES_PLAYERS = ("player", "from", "to", "liable", "intact", "ready", "riichi", "nagashi", "dead")


def renumbered(entry: Mapping[str, Any], numbers: Sequence[int]) -> dict[str, Any]:
    """A stored entry, or one of its wins, in which each player n has become `numbers[n]`."""

    def new(who: Any) -> Any:
        if isinstance(who, list):
            return [new(each) for each in who]
        return numbers[who] if isinstance(who, int) and who < len(numbers) else who

    changed = {name: new(said) if name in _NAMES_PLAYERS else said for name, said in entry.items()}
    if "wins" in entry:
        changed["wins"] = [renumbered(win, numbers) for win in entry["wins"]]
    if "others" in entry:
        keys = {str(old): str(number) for old, number in enumerate(numbers)}
        changed["others"] = {keys.get(key, key): held for key, held in entry["others"].items()}
    return changed
