"""The joker search against a count of every grouping, with none of the search's own code.

`python -m tests.rules.engine.grammars.accumulator.every_grouping HANDS [SEED [MOST_GROUPINGS]]`
"""

import sys
from collections import Counter
from itertools import islice, product
from random import Random

from rules import engine
from rules.engine.groups import CHOWS, PAIRS, PUNGS, group, loose
from rules.engine.hand import make_hand, meld
from rules.engine.notation import write_tiles
from rules.engine.reading import Reading
from rules.engine.shapes import SHAPES
from rules.engine.tiles import JOKER, MAJORS, PLAYING_TILES, tiles_in
from tests.rules.engine.grammars.accumulator.wild_hands import random_options, wild_request


def _real(tiles):
    return Counter(tile for tile in tiles if tile != JOKER)


def _less(tiles, taken):
    rest = list(tiles)
    for tile in taken:
        if tile in rest:
            rest.remove(tile)
    return rest


def _declared(held, sets):
    kongs = [group("kong", (one.tile,) * 4) for one in sets if one.form == "pung"]
    return [
        meld(one.tiles, exposed=held.exposed).group
        for one in sets + kongs
        if len(one.tiles) == len(held.tiles) and set(_less(held.tiles, one.tiles)) <= {JOKER}
    ]


def _concealed(chosen, sets, count, unplaced):
    if not count and not unplaced:
        yield chosen
    for n, one in enumerate(sets if count and len(unplaced) <= 3 * count else ()):
        if unplaced and unplaced[0] < one.tile:
            return
        yield from _concealed((*chosen, one), sets[n:], count - 1, _less(unplaced, one.tiles))


def groupings(hand, box):
    """Every shape and grouping of these tiles that holds the hand's real ones."""
    real = sorted(_real(hand.concealed).elements())
    sets = [one for one in (*CHOWS.values(), *PUNGS.values()) if set(one.tiles) <= box]
    sets.sort(key=lambda one: one.tiles)
    declared = [_declared(held, sets) for held in hand.melds]
    for pair in (PAIRS[tile] for tile in sorted(box)):
        for concealed in _concealed((pair,), sets, 4 - len(declared), _less(real, pair.tiles)):
            yield from ((SHAPES["four-sets"], concealed + melds) for melds in product(*declared))
    orphans = set(tiles_in(MAJORS))
    for twice in sorted(orphans) if orphans <= box and not declared else ():
        if not _less(real, [*orphans, twice]):
            yield SHAPES["thirteen-orphans"], (loose(orphans - {twice}), PAIRS[twice])


def _readings(scorer, hand, evidence, shape, groups):
    config, real = scorer.config, _real(hand.concealed)
    may_be_wild = {"pung": True, "chow": config.jokers_in_chows}
    concealed = [one for one in groups if not one.declared]
    strict = [one for one in concealed if not may_be_wild.get(one.form, config.jokers_in_pairs)]
    tiles = [tile for one in concealed for tile in one.tiles]
    bound = Counter(tile for one in strict for tile in one.tiles)
    most = max(Counter(tile for one in groups for tile in one.tiles).values())
    if not bound <= real or (config.jokers_max_four and most > 4):
        return
    melds = [meld(one.tiles, exposed=one.exposed) for one in groups if one.declared]
    for held, one in zip(hand.melds, melds, strict=True):
        if JOKER in held.tiles and one.group.form == "chow" and not config.jokers_in_chows:
            return
    for place, one in enumerate(concealed):
        for tile in set(one.tiles):
            if hand.winning_tile == JOKER:
                wins = one not in strict and tiles.count(tile) > real[tile]
            else:
                wins = tile == hand.winning_tile and (one in strict or real[tile] > bound[tile])
            if wins:
                whole = make_hand([*tiles, *hand.flowers], melds, tile)
                yield Reading(scorer.situation(whole, evidence), shape, groups, place)


def best_of(scorer, hand, evidence, candidates):
    """Whether the hand may win and its value, or None if it is not complete."""
    counter = scorer._counter
    return max(
        (
            counter.of_reading(reading, counter.matches(reading)).merit[:2]
            for shape, groups in candidates
            if shape in scorer.shapes
            for reading in _readings(scorer, hand, evidence, shape, groups)
        ),
        default=None,
    )


def _box(random, hand, size):
    """So many kinds of tile, most of them related. Fewer kinds make fewer groupings."""
    box = set(hand.tiles) - {JOKER} or {random.choice(PLAYING_TILES)}
    while len(box) < size:
        step = random.choice((1, 1, -1, -1, 2, 6, 9, 18, random.randrange(34)))
        box.add((random.choice(sorted(box)) + step) % len(PLAYING_TILES))
    return box


def compared(random, jokers, most_groupings, options=None, **overrides):
    """A random hand, how many groupings it has, and what the search and the full count find."""
    options = options or random_options(random, revalued=random.random() < 0.7)
    while True:
        request = wild_request(random, jokers, options)
        hand = engine.parse_hand(request["hand"], request["winning_tile"])
        for size in (34, 24, 17, 12, 9, 7, 5):
            box = _box(random, hand, size)
            candidates = list(islice(groupings(hand, box), most_groupings + 1))
            if len(candidates) > most_groupings:
                continue
            without = write_tiles(sorted(set(PLAYING_TILES) - box))
            settings = {**overrides.get("settings", {}), "tile_set.without": without}
            changes = engine.Overrides.parse(
                {**overrides, "options": options, "settings": settings}
            )
            profile = engine.resolve(engine.shipped_profile("new-style"), changes)
            runtime = engine.compile_profile(profile)
            win = runtime.win(hand, request["evidence"])
            found = (win.score.legal, win.score.value) if win.score.sets else None
            expected = best_of(runtime.scorer, hand, win.evidence, candidates)
            return {**request, "without": without}, len(candidates), found, expected


def main(hands, seed=1, most_groupings=3000):
    random, tally = Random(seed), Counter()
    for number in range(hands):
        request, size, found, expected = compared(random, number % 14 + 1, most_groupings)
        tally.update(hands=1, groupings=size, whole_set=not request["without"])
        tally.update(under_the_limit=bool(found) and found[1] < 20, differences=found != expected)
        if found != expected:
            print(found, "but counting all gives", expected, request)
    print(dict(tally))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
