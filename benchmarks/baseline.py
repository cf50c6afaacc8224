"""The `mahjong` package, made to answer the same request lines, with the same JSON library."""

import re

import orjson
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld

NAME = "the mahjong package"

_WINDS = {"east": 27, "south": 28, "west": 29, "north": 30}
_FIRST = {"m": -1, "p": 8, "s": 17, "z": 26}
_RUN = re.compile(r"([\[(]?)(\d+)([mpsz])")
_TENHOU = OptionalRules(has_open_tanyao=True, has_aka_dora=True, has_double_yakuman=False)


def _tiles(digits, suit, used):
    """Its numbers for tiles: four for each kind, of which a five's first is the red one."""
    tiles = []
    for digit in digits:
        if digit == "0":
            tiles.append(4 * (_FIRST[suit] + 5))
            continue
        kind = _FIRST[suit] + int(digit)
        tiles.append(4 * kind + 3 - used[kind])
        used[kind] += 1
    return tiles


def _indicators(text, used):
    return [tile for _, digits, suit in _RUN.findall(text) for tile in _tiles(digits, suit, used)]


def answer_line(line):
    """Score a request under Tenhou's rules for four."""
    request = orjson.loads(line)
    evidence = request["evidence"]
    used, tiles, melds = [0] * 34, [], []
    digit, winning_suit = request["winning_tile"]
    for bracket, digits, suit in _RUN.findall(request["hand"]):
        run = _tiles(digits, suit, used)
        tiles += run
        if bracket:
            form = Meld.PON if run[0] // 4 == run[1] // 4 else Meld.CHI
            melds.append(Meld(Meld.KAN if len(run) == 4 else form, sorted(run), bracket == "["))
        elif suit == winning_suit and digit in digits:
            winning_tile = run[digits.index(digit)]

    drawn, last = evidence.get("win_by") == "self_draw", evidence.get("last_tile", False)
    seat, first = evidence.get("seat_wind", "east"), evidence.get("first_turn", False)
    replacement = "replacement_tile" in evidence
    config = HandConfig(
        is_tsumo=drawn,
        is_riichi=evidence.get("riichi") == "riichi",
        is_daburu_riichi=evidence.get("riichi") == "double",
        is_ippatsu=evidence.get("ippatsu", False),
        is_rinshan=replacement,
        is_chankan=evidence.get("robbed_kong", False),
        is_haitei=last and drawn and not replacement,
        is_houtei=last and not drawn,
        is_tenhou=first and drawn and seat == "east",
        is_chiihou=first and drawn and seat != "east",
        player_wind=_WINDS[seat],
        round_wind=_WINDS[evidence.get("round_wind", "east")],
        kyoutaku_number=evidence.get("riichi_sticks", 0),
        tsumi_number=evidence.get("honba", 0),
        options=_TENHOU,
    )
    hand = HandCalculator.estimate_hand_value(
        tiles,
        winning_tile,
        melds,
        _indicators(evidence.get("dora_indicators", ""), used),
        config,
        ura_dora_indicators=_indicators(evidence.get("ura_indicators", ""), used),
    )
    if hand.error:
        return orjson.dumps({"legal": False, "reason": hand.error})
    is_open = any(meld.opened for meld in melds)
    lines = [
        {"rule": yaku.name, "value": yaku.han_open if is_open else yaku.han_closed, "unit": "han"}
        for yaku in hand.yaku
    ]
    lines += [
        {"rule": fu["reason"], "value": fu["fu"], "unit": "fu"} for fu in hand.fu_details or ()
    ]
    detail = {"han": hand.han, "fu": hand.fu}
    return orjson.dumps({"legal": True, "detail": detail, "lines": lines, "cost": hand.cost})
