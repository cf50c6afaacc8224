import hashlib
import re
from collections import Counter

from games.events.seating import draw_lots, new_seed


def test_anyone_can_repeat_a_draw_with_sha256_alone():
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
    tickets = {
        name: hashlib.sha256(f"春 2025:start:{line}".encode()).hexdigest()
        for line, name in enumerate(names, 1)
    }
    assert draw_lots(names, seed="春 2025") == sorted(names, key=tickets.get)


def test_the_seed_and_the_purpose_each_change_the_draw():
    draws = [
        draw_lots(range(20), seed="a"),
        draw_lots(range(20), seed="b"),
        draw_lots(range(20), seed="a", purpose="tie-break"),
    ]
    assert len(set(map(tuple, draws))) == 3


def test_every_order_is_about_as_likely():
    orders = Counter(tuple(draw_lots("abc", seed=str(seed))) for seed in range(3000))
    assert len(orders) == 6
    assert all(420 < times < 580 for times in orders.values())


def test_new_seeds_differ_and_can_be_read_out():
    assert re.fullmatch(r"\d{4}-\d{4}-\d{4}", new_seed())
    assert new_seed() != new_seed()
