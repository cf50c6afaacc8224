"""Random hands, for property tests."""

from collections import Counter

from hypothesis import strategies as st

from rules.engine.groups import CHOWS, PAIRS, PUNGS
from rules.engine.hand import make_hand, meld
from rules.engine.seats import WIND_IDS
from rules.engine.tiles import DRAGONS, HONOURS, MAJORS, PLAYING, SUITS, WINDS, ranks

# Drawing from a narrow pool reaches the rare patterns.
POOLS = (
    PLAYING,
    PLAYING,
    MAJORS,
    HONOURS,
    SUITS[2],
    SUITS[1] | DRAGONS,
    SUITS[0] | WINDS,
    ranks(1, 2, 3),
)


def random_hand(rng, sets=4):
    """A complete hand of sets and a pair, with its winning tile."""
    while True:
        pool = rng.choice(POOLS)
        groups = [g for g in (*CHOWS.values(), *PUNGS.values()) if not g.kinds & ~pool]
        concealed = list(rng.choice([p for p in PAIRS.values() if p.kinds & pool]).tiles)
        melds = []
        for group in rng.choices(groups, k=sets):
            if group.form == "pung" and rng.random() < 0.15:
                melds.append(meld([group.tile] * 4, exposed=rng.random() < 0.5))
            elif rng.random() < 0.2:
                melds.append(meld(group.tiles, exposed=True))
            else:
                concealed += group.tiles
        hand = make_hand(concealed, melds, rng.choice(concealed))
        if max(Counter(hand.tiles).values()) <= 4:
            return hand


def hands(sets=4):
    return st.randoms(use_true_random=True).map(lambda rng: random_hand(rng, sets))


@st.composite
def answers(draw):
    """Evidence that no hand contradicts."""
    seat, discarder = draw(st.permutations(WIND_IDS))[:2]
    won = draw(st.sampled_from([{"win_by": "self_draw"}, {"discarder": discarder}]))
    return {"seat_wind": seat, "round_wind": draw(st.sampled_from(WIND_IDS)), **won}
