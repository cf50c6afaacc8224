"""Random New Style hands with jokers, under random options."""

from rules import engine
from rules.engine.hand import make_hand, meld
from rules.engine.tiles import CODES, JOKER
from tests.rules.engine.grammars.accumulator.hands import random_wins

RULES = [rule for rule in engine.shipped_profile("new-style").rules if rule.kind == "score"]
NO_LIMIT_HANDS = {rule.id: None for rule in RULES if rule.limit}
_SEAT_HAND = [
    {"form": "pung", "honours": ["own-wind"]},
    {"form": "set", "suit": "a", "count": 3},
    {"form": "pair", "suit": "b"},
]
_RUNS = [
    {"form": "run", "suit": "a"},
    {"form": "single", "suit": "any", "count": 8},
    {"form": "pair", "suit": "any"},
]
# Some that the search's table knows and some that it does not, standing in every sort of relation.
CLUB_RULES = [
    {"id": f"house-{number}", "name": "Ours", "value": 3, **rule}
    for number, rule in enumerate(
        [
            {"predicate": "pattern", "params": {"groups": _SEAT_HAND}, "replaces": ["seat-wind"]},
            {"predicate": "pattern", "params": {"groups": _RUNS}, "value": 1},
            {"predicate": "short-straight", "each": True, "lessens": ["terminal-chows"]},
            {"predicate": "each-set", "params": {"form": "pung", "concealed": True}, "each": True},
            {"predicate": "only-wait", "counts": "bonus", "replaces": ["fully-concealed"]},
            {
                "predicate": "pung-of",
                "params": {"tiles": "19m5p3z"},
                "each": True,
                "unless": ["dealer"],
            },
            {
                "predicate": "in-every-group",
                "params": {"tiles": "3m3p3s"},
                "alone": True,
                "value": 9,
            },
            {"predicate": "only-tiles", "params": {"tiles": "123456m123p"}, "action": "stop"},
            {"predicate": "winning-tile", "params": {"tiles": "2m5p8s"}, "also": ["all-simples"]},
            {"predicate": "four-alike", "each": True, "counts": "bonus", "value": 1},
            {"predicate": "win", "counts": "fallback", "value": 6},
        ]
    )
]


def random_values(random):
    """From a few changes, as a club might make, to hardly a rule left as it was."""
    share, most = random.choice((0.1, 0.3, 0.9)), random.choice((1, 3, 8, 20))
    values = dict(NO_LIMIT_HANDS) if random.random() < 0.6 else {}
    for rule in RULES:
        if random.random() < share:
            roll = random.random()
            number = {"limit": True} if roll > 0.98 else random.randint(0, most)
            values[rule.id] = None if rule.fixed or roll < 0.25 else number
    return values


def random_options(random, *, revalued):
    options = {
        "jokers": 16,
        "flowers": random.random() < 0.3,
        "minimum": random.choice((0, 0, 3, 12)),
        "jokers_in_chows": random.random() < 0.8,
        "jokers_in_pairs": random.random() < 0.8,
        "jokers_max_four": random.random() < 0.7,
        "two_suits_allows_honours": random.random() < 0.3,
        "hidden_treasure_kongs": random.choice(("all", "concealed", "none")),
    }
    return {**options, "rule_values": random_values(random)} if revalued else options


def wild_request(random, jokers, options):
    """A complete hand, with jokers in place of so many of its tiles."""
    request = next(random_wins(random))
    hand = engine.parse_hand(request["hand"])
    parts = [list(hand.concealed), *(list(declared.tiles) for declared in hand.melds)]
    spots = [(part, n) for part in parts for n in range(len(part))]
    random.shuffle(spots)
    if random.random() < 0.4:  # Whole groups of jokers leave the most to choose from.
        spots.sort(key=lambda spot: spot[0] is not parts[0])
    for part, n in spots[:jokers]:
        part[n] = JOKER
    winning = random.choice(parts[0])
    flowers = random.sample(range(34, 42), random.randint(0, 8)) if options.get("flowers") else []
    melds = [
        meld(part, exposed=was.exposed) for part, was in zip(parts[1:], hand.melds, strict=True)
    ]
    told = {name: said for name, said in request["evidence"].items() if name != "robbed_kong"}
    return {
        "profile": "new-style",
        "options": options,
        "hand": str(make_hand(parts[0] + flowers, melds)),
        "winning_tile": CODES[winning],
        "evidence": told,
    }
