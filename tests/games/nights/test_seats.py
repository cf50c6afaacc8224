from collections import Counter
from random import Random

import pytest

from games.nights.personal import own_table
from games.nights.reserving import seat_players
from games.nights.seats import fix_seat, keep_together, release_seats, swap_players
from games.nights.services import start_table
from games.nights.tonight import Tonight
from players.access import HOST
from tests.games.nights.test_services import come, draw, names, played
from tests.players.support import refused

pytestmark = pytest.mark.both_databases


def people(club, *numbers):
    return [club.players.get(name=f"P{number:02}") for number in numbers]


def swap(club, one, other, after=None):
    after = after or Tonight(club).draw.public_id
    swap_players(actor=HOST, club=club, one=one, other=other, after=after)


def test_two_players_swap_once(club, ema):
    come(club, 9)
    drawn = draw(club, ema)
    first, second = drawn.tables.all()
    one, other = first.seats.get(wind=1).player, second.seats.get(wind=3).player
    resting, stamp = drawn.sitting_out.get(), Tonight(club).stamp
    swap(club, one, other)
    assert (names(first)[1], names(second)[3]) == (other.name, one.name)
    assert Tonight(club).stamp != stamp
    with refused("drawn-meanwhile"):  # The same from a second phone.
        swap(club, one, other, after=drawn.public_id)
    swap(club, resting, one)
    assert (names(second)[3], Tonight(club).turns_sat_out()) == (resting.name, [one.pk])
    start_table(actor=HOST, table=first)
    with refused("not-movable"):
        swap(club, other, one)


def test_kept_seats_hold_in_every_draw_until_released(club, ema):
    come(club, 13)
    keep_together(actor=HOST, club=club, players=people(club, 1, 2, 3))
    fix_seat(actor=HOST, club=club, player=people(club, 2)[0], table=1, wind=3)
    fix_seat(actor=HOST, club=club, player=people(club, 4)[0], table=3, wind=0)
    with refused("seat-taken"):
        fix_seat(actor=HOST, club=club, player=people(club, 5)[0], table=3, wind=0)
    fourths = set()
    for _round in range(3):
        drawn = played(draw(club, ema))
        beginners, _second, third = map(names, drawn.tables.all())
        assert ({"P01", "P03"} < set(beginners), beginners[3]) == (True, "P02")
        assert "P04" in (third[0], drawn.sitting_out.get().name)
        fourths.update(beginners)
    assert len(fourths) == 6
    release_seats(actor=HOST, club=club, table=1)
    assert all(len({"P01", "P02", "P03"} & set(names(t))) < 3 for t in draw(club, ema).tables.all())


def test_groups_share_a_table_when_there_are_too_few(club, ema):
    come(club, 8)
    for pair in ((0, 1), (2, 3), (4, 5)):
        keep_together(actor=HOST, club=club, players=people(club, *pair))
    tables = [sorted(names(table)) for table in draw(club, ema).tables.all()]
    assert tables == [["P00", "P01", "P04", "P05"], ["P02", "P03", "P06", "P07"]]


def test_two_who_are_fixed_to_one_wind_cannot_share(club, ema):
    come(club, 4)
    for table, player in enumerate(people(club, 0, 1), 1):
        fix_seat(actor=HOST, club=club, player=player, table=table, wind=0)
    with refused("seats-do-not-fit"):
        draw(club, ema)


def test_seats_that_cannot_be_kept_refuse_the_draw(club, ema):
    come(club, 8)
    for group in ((0, 1, 2), (3, 4, 5), (6, 7)):
        keep_together(actor=HOST, club=club, players=people(club, *group))
    with refused("seats-do-not-fit"):
        draw(club, ema)


@pytest.mark.parametrize("seed", range(20))
def test_everyone_gets_one_seat_and_no_table_in_use(seed):
    rng = Random(seed)
    sizes = [4] * rng.randint(2, 4) + [3] * rng.randint(0, 2)
    players = rng.sample(range(100), sum(sizes))
    reserved = {2: {players[0]: 3, players[1]: None, 100: 0}, 7: {players[2]: rng.randrange(4)}}
    occupied = set(rng.sample(range(1, 8), 2))
    tables = seat_players(players, sizes, reserved, occupied=occupied, history=[], seed=str(seed))
    assert Counter(p for table in tables.values() for p in table) == Counter(players)
    assert (sorted(map(len, tables.values())), occupied & tables.keys()) == (sorted(sizes), set())
    (number,) = (number for number, table in tables.items() if players[1] in table)
    assert (tables[number][3], number == 2) == (players[0], 2 not in occupied)


def test_a_players_own_table_leads_the_clubs_page(client, club, member, ema):
    come(club, 9)
    drawn = draw(club, ema)
    table = drawn.tables.get(number=2)
    player = table.seats.first().player
    club.players.filter(pk=player.pk).update(user=member)
    client.force_login(member)
    for path in ("", "tonight/news/?buttons&home"):
        page = client.get(f"/c/sparrows/{path}").text
        assert page.index("Your table") < page.rindex("Table 2") < page.index("Table 1")
        assert (page.count("/start/"), page.count(f"{table.public_id}/start/")) == (1, 1)
    game = start_table(actor=HOST, table=table)
    assert own_table(Tonight(club), player).game == game
    assert own_table(Tonight(club), drawn.sitting_out.get())[1:] == (None, None)


def test_the_page_swaps_keeps_fixes_and_releases(client, club, member, ema):
    come(club, 5)
    drawn, path = draw(club, ema), "/c/sparrows/tonight/seats/"
    east, resting = drawn.tables.get().seats.first().player, drawn.sitting_out.get()
    client.force_login(member)
    pair = {"one": east.public_id, "other": resting.public_id, "after": drawn.public_id}
    client.post(path, {"swap": "", **pair})
    assert Tonight(club).sitting_out == [east]
    assert (
        "Choose two, three or four" in client.post(path, {"keep": "", "together": pair["one"]}).text
    )
    client.post(path, {"fix": "", "player": east.public_id, "table": 2, "wind": 0})
    kept = client.post(path, {"keep": "", "together": [pair["one"], pair["other"]]}, follow=True)
    assert "Draw again" in kept.text
    assert Tonight(club).reserved_winds() == {2: {east.pk: 0, resting.pk: None}}
    client.post(path, {"release": 2})
    assert Tonight(club).reserved_seats == []
