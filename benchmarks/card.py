"""Matching on a card as large as those that are sold, beside the `mahjong` package's Riichi."""

import json
import random
from itertools import cycle, islice

from benchmarks import baseline
from benchmarks.scoring import HANDS, TARGETS, as_line, riichi_hands
from benchmarks.timing import compare, seconds
from rules import engine
from rules.engine.grammars.catalogue.cards import practice_card
from rules.engine.grammars.catalogue.lines import read_line
from rules.engine.grammars.catalogue.plain_text import lines_of, read_sections
from rules.engine.grammars.catalogue.tiles import COPIES
from rules.engine.hand import make_hand, meld
from rules.engine.tiles import CODES, FIRST_WIND, JOKER
from rules.management.lines import answer_line

# Composed for this benchmark, to follow the practice card's 43 lines.
FURTHER_LINES = """
# Steps
1a 22b 333c 4444a NEWS (any run) X 25
1111a 3b 5555c 7b NN SS (any run) X 25
123a 234b 345c NNNNN (any run, any wind) X 35
111a 3b 444c 6b 777a FFF (any run) X 30
12a 23b 34c DDDD* EEEE (any run, any wind) X 30
1 2222 3 4444 5 NNN (any run, any wind) X 25
11a 222b 44c 555a NEWS (any run, any suits) X 25
147a 147b 147c FFFFF (any run) C 35
# Choices
XXXXa YYYb 19c NEWS F X 25
XXXa YYYa ZZZa DDb NNN X 30
XXXXXa 2468b DDDc EE (X is odd) X 40
XXa XXb XXc YYYY* WWWW (X is even) X 25
123a XXXXb XXXXc RG0 (any run, X in run) X 30
1357a XXXb XXXc FF NN (any run, X not in run) X 30
XXXa YYYb XYc FFF SSS (X is odd, Y is even) X 30
XYZa XYZb NNNN RRRR (X is 1/2/3, Y is 4/5/6, Z is 7/8/9) C 40
# Compass
N EE WWW SSSS 19a 19b (any winds) X 25
NNN EEE 1a 1b 1c DDDDD* (any winds, any number) X 40
NEWS NEWS 111a 999b X 30
NNNNN S 2468a DDDDb (any winds) X 40
EEEE 12a 12b 12c RRRR (any wind, any run) X 25
NN DDDa DDDb 111a 222b (any wind, any run, any dragons) X 25
WWW 0 R G 1111a 3333b (any wind, any odd numbers) X 30
NNN S 159a 159b FFFF (any winds) X 30
# Old Years
1887a 1888b FFF EEE X 30
1111a 8b 9999c 0 NEWS X 25
1907a RRR GGG 7777b X 30
1923a 1923b 1923c FF C 60
111a 999b 333c 7a DDDD* X 25
1937a NNN 3333b 777c (any wind) X 30
1066a FFFFF 66666b X 45
1849a 8888b 444c 000 -or- 1849 888 444 0000 X 30
"""


def _hand(chance, line, targets, *, spoilt):
    """With jokers and exposures as they come at a table. A spoilt hand has one stray tile."""
    while True:
        loose, melds = [], []
        for tiles, is_set in chance.choice(targets).groups():
            jokers = chance.randrange(len(tiles) - 1) if is_set else 0
            faces = [*tiles[jokers:], *[JOKER] * jokers]
            if is_set and loose and not line["concealed"] and chance.random() < 0.4:
                melds.append(meld(faces, exposed=True))
            else:
                loose += faces
        if spoilt:
            loose[0] = chance.randrange(FIRST_WIND)
        hand = make_hand(loose, melds)
        counts = [hand.faces.count(tile) - copies for tile, copies in enumerate(COPIES)]
        if max(counts) <= 0 and hand.faces.count(JOKER) <= 8:
            evidence = {"seat_wind": "south", "discarder": "west"}
            return {"hand": str(hand), "winning_tile": CODES[loose[0]], "evidence": evidence}


def run():
    lines = [*practice_card()["lines"], *lines_of(read_sections(FURTHER_LINES))]
    card, first = {"name": "Benchmark", "year": None, "lines": lines}, "11199222s5555z12f"
    request = {"profile": "american", "card": card, "hand": first, "winning_tile": "9s"}
    compiling = seconds(lambda: engine.score(request))
    runtime = engine.shipped("american").with_options(None, card)
    targets = [list(read_line(line["pattern"]).targets()) for line in lines]
    print(f"  {len(lines)} lines, {sum(map(len, targets)):,} hands: compiled in {compiling:.2f} s")

    def answer(line):
        return answer_line(line, engine.score, lambda name: runtime)[0]

    theirs, chance = list(islice(cycle(riichi_hands()), HANDS)), random.Random(1)
    for title, spoilt in (("Hands that match", False), ("Hands with a stray tile", True)):
        sources = islice(cycle(zip(lines, targets, strict=True)), HANDS)
        hands = (_hand(chance, *source, spoilt=spoilt) for source in sources)
        ours = [as_line({"profile": "american", **hand}) for hand in hands]
        legal = sum(json.loads(answer(line))["legal"] for line in ours)
        if legal > HANDS / 5 if spoilt else legal < HANDS:
            raise SystemExit(f"{title}: {legal} of {HANDS} won, so the time would mean nothing.")
        compare(
            title,
            ours=lambda ours=ours: [answer(line) for line in ours],
            baseline=lambda: [baseline.answer_line(line) for line in theirs],
            baseline_name=baseline.NAME,
            count=HANDS,
            unit="hands",
            target=TARGETS["catalogue"],
        )
