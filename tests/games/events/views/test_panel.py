import html
import re
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from games.events.services.seats import give_penalty
from games.events.services.sessions import set_clock
from games.events.services.tables import call_referee, set_extra_time
from games.polls import are_quiet, poll_of
from games.services.evenings import stop_game
from players.access import HOST, KEY_COOKIE
from tests.games.events.support import event_of, opened, seated
from tests.games.support import play

POLL = {"HX-Request": "true"}


def test_a_panel_has_news_only_of_its_own_table(
    client, club, monkeypatch, django_assert_num_queries
):
    session = opened(seated(event_of(club)))
    own, other = session.tables.all()
    client.cookies[KEY_COOKIE] = own.game.key
    url = f"{own.game.get_absolute_url()}event/"

    def news():
        nonlocal url
        if text := client.get(url, headers=POLL).text:
            url = html.unescape(re.search('hx-get="(.*?)"', text)[1])
        return text

    assert "Not started" in news()
    set_clock(actor=HOST, session=session, running=True)
    assert "data-running" in news()
    play(own.game, {"outcome": "draw"})
    set_extra_time(actor=HOST, table=other, minutes=5)
    give_penalty(actor=HOST, seat=other.seats.first(), points=1000, reason="Foul")
    with django_assert_num_queries(1):
        assert not news()
    set_extra_time(actor=HOST, table=own, minutes=1)
    assert news()
    call_referee(actor=HOST, table=own)
    assert "has been called" in news()
    assert not news()

    later = timezone.now() + timedelta(minutes=76)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "Was deal 2 still in play" in news()
    assert not news()
    play(own.game, {"outcome": "draw"})
    assert news()
    stop_game(actor=HOST, game=own.game)
    assert "data-clock" not in news()


def test_polls_that_wait_together_are_read_together(client, club, django_assert_num_queries):
    session = opened(seated(event_of(club, players=12, is_public=True)))
    tables = list(session.tables.all())
    standings = reverse("events:standings", args=[session.event.public_id])

    def poll_in(path, pattern='hx-get="([^"]*seen=[^"]*)"'):
        url = html.unescape(re.search(pattern, client.get(path).text)[1])
        return poll_of("GET", *url.split("?"))

    boards, panels = [], []
    for table in tables:
        client.cookies[KEY_COOKIE] = table.game.key
        boards.append(poll_in(table.game.get_absolute_url(), 'data-news="(.*?)"'))
        panels.append(poll_in(table.game.get_absolute_url()))
    seating, ranks = poll_in(session.get_absolute_url()), poll_in(standings)
    borrowed = boards[0]._replace(arguments=boards[2].arguments)
    unknown = boards[0]._replace(arguments={"game": "nothing"}, query={})
    play(tables[1].game, {"outcome": "draw"})
    expected = [
        (boards[0], True), (panels[0], True), (seating, False), (boards[1], False), (ranks, True),
        (unknown, False), (panels[1], True), (borrowed, False), (boards[2], True), (ranks, True),
        (seating, False), (boards[1], False),
    ]  # fmt: skip
    with django_assert_num_queries(4):
        assert are_quiet([poll for poll, _ in expected]) == [quiet for _, quiet in expected]
