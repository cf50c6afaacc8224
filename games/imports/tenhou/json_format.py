"""The tenhou.net/6 format, in which the winning hand has to be rebuilt from the play."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from games.imports import limits
from games.imports.tenhou.log import Deal, Log, Win, notation

_JUST_DRAWN = "60"
_RED_FIVES = {"51": "0m", "52": "0p", "53": "0s"}
_ABORTS = {
    "九種九牌": "nine_terminals",
    "四風連打": "four_winds",
    "四家立直": "four_riichi",
    "四槓散了": "four_kongs",
    "三家和了": "triple_ron",
}
# Only the yaku that say something which the tiles do not.
_YAKU = {
    "立直": 1,
    "一発": 2,
    "槍槓": 3,
    "嶺上開花": 4,
    "海底摸月": 5,
    "河底撈魚": 6,
    "両立直": 21,
    "ダブル立直": 21,
    "天和": 37,
    "地和": 38,
}
_PAYMENT = re.compile(r"(?:(\d+)符)?\D*(?:\d+飜)?(\d+)(?:-(\d+))?点(∀)?")


@dataclass(frozen=True)
class _Play:
    """One player's part of a deal. Each take is followed by the discard at the same position."""

    dealt: list[str]
    takes: list[str]
    discards: list[str]

    def given_up(self, turn: int) -> str:
        """The tile that a discard, an added kong or a North put on the table."""
        entry = self.discards[turn]
        code = re.split("[a-z]", entry)[-1][:2]
        return _tile(self.takes[turn] if code == _JUST_DRAWN else code)

    def hand(self) -> tuple[list[str], list[str]]:
        """The concealed tiles and the sets at the end."""
        held = [_tile(code) for code in self.dealt]
        spent: list[str] = []
        sets: dict[object, str] = {}
        for turn, take in enumerate(self.takes):
            held.append(_tile(re.split("[a-z]", take)[-1][:2]))
            if not take.isdecimal():
                spent += _tiles(take)
                sets[_kind(take) if "p" in take else turn] = f"[{notation(_tiles(take))}]"
        for turn, entry in enumerate(self.discards):
            if "a" in entry:
                spent += _tiles(entry)
                sets[entry] = f"({notation(_tiles(entry))})"
            elif entry != "0":
                spent.append(self.given_up(turn))
                if "k" in entry:
                    sets[_kind(entry)] = f"[{notation(_tiles(entry))}]"
        for tile in spent:
            held.remove(tile)
        return held, list(sets.values())


def parse_json(record: dict[str, Any]) -> Log:
    rule = record["rule"]
    label = str(rule.get("disp", ""))
    rows = record["log"][: limits.MAX_DEALS + 1]
    seats = 4 if rows[0][13] else 3
    deals = [_deal(row, seats) for row in rows]
    for deal, following in pairwise(deals):
        _infer_from_next(deal, following)
    closing = (record.get("sc") or [])[: 2 * seats]
    reds = [int(rule.get(key, 0)) for key in ("aka", "aka51", "aka52", "aka53")]
    return Log(
        players=[str(record["name"][seat] or "") for seat in range(seats)],
        east_only="東" in label and "南" not in label,
        red_fives=any(reds) or "赤" in label,
        open_tanyao="喰" in label or not re.search("[東南]", label),
        deals=deals,
        final=[_whole(points) for points in closing[::2]] or None,
        results=[Fraction(str(float(points))) for points in closing[1::2]] or None,
        reference=str(record.get("ref", "")),
    )


def _whole(value: Any) -> int:
    if not float(value).is_integer():
        raise ValueError(f"{value} is not a whole number.")
    return int(float(value))


def _codes(entries: list[Any]) -> list[str]:
    return [entry if isinstance(entry, str) else str(_whole(entry)) for entry in entries]


def _deal(row: list[Any], seats: int) -> Deal:
    plays = [_Play(*map(_codes, row[4 + 3 * seat : 7 + 3 * seat])) for seat in range(seats)]
    word, *outcome = row[16]
    changes = [sum(_whole(each[seat]) for each in outcome[::2]) for seat in range(seats)]
    deal = Deal(
        number=_whole(row[0][0]),
        opening=[_whole(row[1][seat]) for seat in range(seats)],
        changes=changes,
    )
    gainers = [seat for seat in range(seats) if changes[seat] > 0]
    if word == "和了":
        deal.wins = [_win(summary, plays, row) for summary in outcome[1::2]]
    elif word == "流し満貫":
        deal.nagashi = gainers
    elif word in ("流局", "全員聴牌", "全員不聴"):
        deal.ready = list(range(seats)) if word == "全員聴牌" else gainers
    else:
        deal.abort = _ABORTS[word]
    for seat, play in enumerate(plays):
        won_on = any(win.discarder == seat for win in deal.wins)
        if any(entry.startswith("r") for entry in play.discards[: -1 if won_on else None]):
            deal.riichi.append(seat)
    if deal.nagashi:
        deal.ready = list(deal.riichi)
    return deal


def _infer_from_next(deal: Deal, following: Deal) -> None:
    """This format omits who was ready at a nagashi, and whose discard a triple ron was on."""
    if deal.nagashi and following.number == deal.number:
        deal.ready = sorted({*deal.ready, deal.number % 4})
    if deal.abort == "triple_ron":
        deal.riichi = [s for s in deal.riichi if following.opening[s] < deal.opening[s]]


def _win(summary: list[Any], plays: list[_Play], row: list[Any]) -> Win:
    player, discarder, liable = map(_whole, summary[:3])
    play = plays[player]
    concealed, sets = play.hand()
    if discarder == player:
        winning_tile = _tile(play.takes[-1])
    else:
        winning_tile = plays[discarder].given_up(len(plays[discarder].discards) - 1)
        concealed.append(winning_tile)
    payment = _PAYMENT.fullmatch(summary[3])
    if not payment:
        raise ValueError(f"{summary[3]} is not a score.")
    fu, share, dealers_share, from_each = payment.groups()
    payers = len(plays) - (2 if dealers_share else 1) if dealers_share or from_each else 1
    yaku = [text.rstrip(")").rpartition("(")[::2] for text in summary[4:]]
    return Win(
        player=player,
        discarder=None if discarder == player else discarder,
        liable=None if liable == player else liable,
        concealed=concealed,
        sets=sets,
        winning_tile=winning_tile,
        norths=sum(entry.startswith("f") for entry in play.discards),
        after_north=bool(play.discards) and play.discards[-1].startswith("f"),
        dora=[_tile(code) for code in _codes(row[2])],
        ura=[_tile(code) for code in _codes(row[3])],
        yaku={_YAKU[name] for name, _worth in yaku if name in _YAKU},
        value=int(share) * payers + int(dealers_share or 0),
        han=sum(int(worth[:-1]) for _name, worth in yaku if worth.endswith("飜")),
        fu=int(fu) if fu else None,
        yakuman=sum(worth == "役満" for _name, worth in yaku),
    )


def _tile(code: str) -> str:
    if code in _RED_FIVES:
        return _RED_FIVES[code]
    if not re.fullmatch("[1-3][1-9]|4[1-7]", code):
        raise ValueError(f"There is no tile {code}.")
    return code[1] + "mpsz"[int(code[0]) - 1]


def _tiles(entry: str) -> list[str]:
    return [_tile(code) for code in re.findall(r"\d\d", entry)]


def _kind(entry: str) -> str:
    return _tiles(entry)[0].replace("0", "5")
