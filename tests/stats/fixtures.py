import pytest

from tests.rules.engine.support import win
from tests.stats.support import by_tiles, past_game, store

OPEN_HAND = "111m234p55s [777z] [888s]"
BAIMAN = "234m234p234567s55p"


@pytest.fixture
def reader(client, member):
    client.force_login(member)
    return client


@pytest.fixture
def small_club(roster):
    """Four games whose figures can be worked out on paper.

    The first, of Riichi from 30,000 with an uma of 15 and 5:

                                                     Ann       Bo     Chen     Dara
        Bo's baiman from Chen, both in riichi              +17,000  -17,000
        a draw; Ann (riichi) and Dara are ready     +500    -1,500   -1,500   +1,500
        Ann draws an open 1,500, with the table's +2,800      -500     -800     -500
        Ann wins a silent 1,600 from Dara         +1,600                      -1,600
        Dara, two mangan from Chen, with no tiles                   -16,000  +16,000
        result                                      -0.1     +20.0    -50.3    +30.4
    The second and third, by their totals          +35.0     -15.0    +10.0    -30.0
                                                   +25.0     -22.0    -10.0     +7.0
    The fourth, of one classical deal                -40      +240      -84     -116
    """
    ann, bo, chen, dara = roster
    in_riichi = {"riichi": "riichi", "ippatsu": True, "dora_indicators": "4p"}
    riichi = [
        by_tiles(1, 2, BAIMAN, "7s", evidence=in_riichi, riichi=[1, 2]),
        {"outcome": "draw", "ready": [0, 3], "riichi": [0]},
        by_tiles(0, None, OPEN_HAND, "1m"),
        by_tiles(0, 3, "22345m999p678s555z", "9p"),
        win(3, 2, han=5),
        win(3, 2, han=5),
    ]
    others = {"0": {"hand": "999m249p46s12z [666z]"}, "2": {"value": 8}}
    classical = [by_tiles(1, 2, OPEN_HAND, "1m", others=others)]
    return store(
        past_game(roster, "2025-03-01", deals=riichi),
        past_game([bo, ann, chen, dara], "2025-03-08", totals=[20000, 50000, 35000, 15000]),
        past_game([chen, dara, ann, bo], "2025-04-05", totals=[25000, 32000, 40000, 23000]),
        past_game(roster, "2025-04-12", deals=classical, profile="chinese-classical"),
    )
