"""Random complete hands that reach the rare patterns, by drawing from few kinds of tile."""

from collections import Counter
from itertools import count

from rules.engine.groups import CHOWS, PUNGS
from rules.engine.notation import parse_tiles, write_tiles
from rules.engine.seats import WIND_IDS
from rules.engine.shapes.knitted import PATTERNS
from rules.engine.tiles import CODES, HONOURS, MAJORS, tiles_in


def _in_every_suit(numbers):
    return "".join(numbers + suit for suit in "mps")


_POOLS = [
    parse_tiles(tiles)
    for tiles in (
        *[_in_every_suit("123456789") + "1234567z"] * 4,
        *map(_in_every_suit, ("123456789", "123", "456", "789", "1234", "6789", "34567")),
        *map(_in_every_suit, ("19", "2468", "1235789", "2345678")),
        _in_every_suit("19") + "1234567z",
        _in_every_suit("123789") + "1234567z",
        *("123456789m", "123456789p", "123456s", "1235789m", "123789m123789p5s"),
        *("123456789s1234567z", "123456789m123456789p", "23468s6z", "1234589p245689s5z"),
        *("1234567z", "123m1234z", "123p567z"),
    )
]


def _sets(random, pool, number, chow_share):
    chows = [chow.tiles for chow in CHOWS.values() if set(chow.tiles) <= set(pool)]
    return [
        random.choice(chows)
        if chows and random.random() < chow_share
        else PUNGS[random.choice(pool)].tiles
        for _ in range(number)
    ]


def _parts(random):
    """Sets that may be declared, and tiles that may not."""
    pool, roll = random.choice(_POOLS), random.random()
    pair, knitted = [random.choice(pool)] * 2, tiles_in(random.choice(PATTERNS))
    suit = 9 * random.randrange(3)
    if roll < 0.01:
        return [], [*tiles_in(MAJORS), random.choice(tiles_in(MAJORS))]
    if roll < 0.03:
        return [], random.sample(knitted + tiles_in(HONOURS), 14)
    if roll < 0.05:
        return [], [suit + rank for rank in (0, 0, *range(9), 8, 8, random.randrange(9))]
    if roll < 0.055:
        return [], list(range(first := suit + random.randrange(3), first + 7)) * 2
    if roll < 0.06:
        other = random.choice((suit, (suit + 9) % 27))
        chows = [CHOWS[first].tiles for first in (suit, suit + 6, other, other + 6)]
        return chows, [(suit if other == suit else 27 - suit - other) + 4] * 2
    if roll < 0.13:
        return [], random.choices(pool, k=7) * 2
    if roll < 0.19:
        return _sets(random, pool, 1, 0.6), knitted + pair
    return _sets(random, pool, 4, random.choice((0, 0.5, 0.8, 1))), pair


def _request(random):
    sets, concealed = _parts(random)
    melds, declared_share, kong_share = [], random.choice((0, 0.4, 0.9)), random.choice((0.1, 0.8))
    for tiles in sets:
        if random.random() >= declared_share:
            concealed += tiles
        elif tiles[0] == tiles[1] and random.random() < kong_share:
            melds.append((random.choice(("[]", "()")), (*tiles, tiles[0])))
        else:
            melds.append(("[]", tiles))
    held = Counter(concealed + [tile for _brackets, tiles in melds for tile in tiles])
    if max(held.values()) > 4:
        return None
    winning, self_drawn = random.choice(concealed), random.random() < 0.4
    evidence = {
        "win_by": "self_draw" if self_drawn else "discard",
        "seat_wind": random.choice(WIND_IDS),
        "round_wind": random.choice(WIND_IDS),
        "last_tile": random.random() < 0.05,
        "last_of_kind": concealed.count(winning) == 1 and random.random() < 0.1,
    }
    if random.random() < 0.1:
        if self_drawn and any(len(tiles) == 4 for _brackets, tiles in melds):
            evidence["replacement_tile"] = "kong"
        elif not self_drawn and held[winning] == 1 and not evidence["last_tile"]:
            evidence["robbed_kong"] = True
    parts = [brackets[0] + write_tiles(tiles) + brackets[1] for brackets, tiles in melds]
    hand = " ".join([write_tiles(sorted(concealed)), *parts])
    return {"hand": hand, "winning_tile": CODES[winning], "evidence": evidence}


def random_wins(random):
    """Requests to score, without a profile or flowers, and without end."""
    return filter(None, (_request(random) for _ in count()))
