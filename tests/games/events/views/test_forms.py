"""The desk's and the referees' forms that the browser test does not reach."""

import pytest

from games.events.models import Penalty
from tests.games.events.support import (
    entry_of,
    event_of,
    opened_as,
    play_out,
    seat_of,
    seated,
    standings,
)


@pytest.fixture(autouse=True)
def _signed_in(client, organiser):
    client.force_login(organiser)


def test_entries_come_from_the_roster_and_can_be_changed_and_removed(client, club, roster):
    event = event_of(club, players=0)
    entries = f"{event.get_absolute_url()}desk/entries/"
    client.post(f"{entries}add/", {"players": [player.public_id for player in roster[:2]]})
    offered = client.get(f"{entries}add/").context["form"].fields["players"].queryset
    assert list(offered) == roster[2:]
    ann, bo = (f"{entries}{entry.public_id}/" for entry in event.entries.all())
    assert "three letters" in str(
        client.post(ann, {"status": "entered", "country": "N"}).context["form"].errors
    )
    client.post(ann, {"status": "withdrawn", "country": "ned"})
    client.post(bo, {"action": "remove"})
    assert list(event.entries.values_list("status", "country")) == [("withdrawn", "NED")]


def test_a_player_can_be_swapped_with_one_who_sits_out(client, club):
    session = seated(event_of(club, "league", 5, rules="riichi-ema"))
    sitter, east = session.seats.get(table=None), session.tables.get().seats.first()
    url = session.get_absolute_url()
    assert "Tick the two" in client.post(url, {"action": "swap", "seat": "x"}, follow=True).text
    client.post(url, {"action": "swap", "seat": [sitter.pk, east.pk]})
    assert session.seats.get(table=None).entry == east.entry


def test_each_ruling_reaches_the_standings(client, club):
    event = event_of(club, players=4)
    session = play_out(opened_as(event, "P01 P02 P03 P04"))
    url = f"{seat_of(session, 'P01').table.get_absolute_url()}seats/0/"

    def total_after(**typed):
        assert client.post(url, typed).status_code == 302
        return dict(standings(event, "total"))["P01"]

    assert total_after(action="penalty", points=12_000, reason="Phone", timing="before") == 8
    assert total_after(lift=Penalty.objects.get().pk) == 30
    assert total_after(action="late", minutes=4) == 26
    assert "4 minutes late" in client.get(entry_of(event, "P01").get_absolute_url()).text
    assert total_after(action="attendance", attendance="absent", name="Sue") == -30
    assert client.get(url).context["attendance"]["name"].value() == "Sue"
