"""What is drawn once for all watchers is never out of date, and reaches only those it may."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.events import sharing
from games.events.services.entries import remove_entry
from games.events.services.events import hide_standings
from games.events.services.seatings import publish, swap_seats, unpublish
from games.events.services.seats import give_penalty, set_attendance
from games.events.services.tables import call_referee, clear_totals, enter_totals
from games.log import read_log
from games.table.habits import Habits
from players.access import HOST, KEY_COOKIE
from players.models import Club
from players.services.anonymising import anonymise_player
from players.services.merges import merge_players
from players.services.roster import add_player, update_player
from tests.games.events.support import (
    entry_of,
    event_of,
    opened,
    opened_as,
    play_out,
    seat_of,
    seated,
)
from tests.games.support import play

TOTALS = (47_700, 35_000, 25_000, 12_300)
NAME = re.compile(r"\bP0\d\b")
CARD, ROWS = "events/parts/table_card.html", "events/parts/standings.html"


class Phone:
    """It has a page open, and follows that page's polls."""

    def __init__(self, path, *, card=None, user=None, language="en"):
        self.client = Client(headers={"Accept-Language": language})
        if card:
            self.client.cookies[KEY_COOKIE] = card.key
        if user:
            self.client.force_login(user)
        self.page = self._read(self.client.get(path))

    def news(self):
        return self._read(self.client.get(self.url, headers={"HX-Request": "true"}))

    def _read(self, answer):
        self.status, self.drawn = answer.status_code, [one.name for one in answer.templates]
        if found := re.search('id="poll" hx-get="(.*?)"', answer.text):
            self.url = html.unescape(found[1])
        return answer.text


@pytest.fixture
def session(club):
    return opened_as(event_of(club, is_public=True), "P01 P02 P03 P04", "P05 P06 P07 P08")


def path_of(session, page):
    return session.event.get_absolute_url() + page


def marked(text):
    return re.findall(r'class="(?:total|highlight)".*?\b(P0\d)\b', text, re.DOTALL)


def test_a_deal_sends_only_its_tables_card_which_is_drawn_once(session, django_assert_num_queries):
    cards = [entry_of(session.event, name) for name in ("P01", "P05")]
    one, other = (Phone(session.get_absolute_url(), card=card) for card in cards)
    german = Phone(session.get_absolute_url(), language="de")
    assert (marked(one.page), marked(other.page), marked(german.page)) == (["P01"], ["P05"], [])
    play(session.tables.first().game, {"outcome": "draw"})
    told = [phone.news() for phone in (one, other, german)]
    assert ["Playing, 1 deal" in text for text in told] == [True, True, False]
    assert [("P02" in text, "P06" in text) for text in told] == [(True, False)] * 3
    assert [marked(text) for text in told] == [["P01"], [], []]
    assert [phone.drawn.count(CARD) for phone in (one, other, german)] == [1, 0, 1]
    with django_assert_num_queries(1):
        assert not one.news()


def test_the_standings_are_drawn_once_when_a_table_ends(session, django_assert_num_queries):
    cards = [entry_of(session.event, name) for name in ("P01", "P05")]
    phones = [Phone(path_of(session, "standings/"), card=card) for card in cards]
    play(session.tables.last().game, {"outcome": "draw"})
    with django_assert_num_queries(1):
        assert not phones[0].news()
    enter_totals(actor=HOST, table=session.tables.first(), totals=TOTALS)
    told = [phone.news() for phone in phones]
    assert [("+32.7" in text, "<html" in text) for text in told] == [(True, False)] * 2
    assert [marked(text) for text in told] == [["P01"], ["P05"]]
    assert [phone.drawn.count(ROWS) for phone in phones] == [1, 0]


def test_every_change_reaches_every_watcher(session, club):
    table, seat = session.tables.first(), seat_of(session, "P01")
    player, own_page = seat.entry.player, f"players/{seat.entry.public_id}/"
    phones = [Phone(path_of(session, p)) for p in ("sessions/1/", "standings/", "hall/", own_page)]

    def told(text):
        news = [phone.news() for phone in phones]
        assert all(news)
        return {text in one for one in news}

    enter_totals(actor=HOST, table=table, totals=TOTALS)
    assert told("+32.7") == {True}
    enter_totals(actor=HOST, table=table, totals=(48_700, 34_000, 25_000, 12_300))
    assert told("+33.7") == {True}
    give_penalty(actor=HOST, seat=seat, points=2000, reason="Foul")
    assert told("+31.7") == {True}
    clear_totals(actor=HOST, table=table)
    assert told("+31.7") == {False}
    enter_totals(actor=HOST, table=table, totals=TOTALS)
    assert told("+30.7") == {True}
    update_player(actor=HOST, player=player, name="Ann <b>")
    assert told("Ann &lt;b&gt;") == {True}
    kept = add_player(actor=HOST, club=club, name="Annie")
    merge_players(actor=HOST, duplicate=player, kept=kept)
    assert told("Annie") == {True}
    anonymise_player(actor=HOST, player=kept)
    assert told("Annie") == {False}


def test_a_players_open_page_follows_their_table_mates_name_and_first_result(session):
    entry = entry_of(session.event, "P01")
    phone = Phone(entry.get_absolute_url(), card=entry)
    assert "<dt>Place" not in phone.page
    set_attendance(actor=HOST, seat=seat_of(session, "P02"), attendance="absent")
    assert "P02 <small>Absent from the start" in phone.news()
    update_player(actor=HOST, player=entry.player, name="Ann")
    assert "<h1>Ann</h1>" in phone.news()
    enter_totals(actor=HOST, table=session.tables.first(), totals=TOTALS)
    assert "<dt>Place</dt><dd>1<" in phone.news()


def test_an_approved_session_follows_its_corrections(session):
    play_out(session, TOTALS)
    opened_as(session.event, "P01 P02 P05 P06", "P03 P04 P07 P08")
    phone = Phone(path_of(session, "standings/"))
    enter_totals(actor=HOST, table=session.tables.first(), totals=(48_700, 34_000, 25_000, 12_300))
    assert "+33.7" in phone.news()
    give_penalty(actor=HOST, seat=seat_of(session, "P01"), points=2000, reason="Foul")
    assert "+31.7" in phone.news()


def test_what_was_drawn_for_officials_reaches_no_player(session, organiser):
    pages = [path_of(session, page) for page in ("sessions/1/", "standings/")]
    players = [Phone(page) for page in pages]
    hide_standings(actor=HOST, event=session.event)
    assert all(phone.news() for phone in players)
    officials = [Phone(page, user=organiser) for page in pages]
    call_referee(actor=HOST, table=session.tables.last())
    assert "Calls a referee" in officials[0].news()
    assert not players[0].news()
    borrowed = [phone.url for phone in officials]
    enter_totals(actor=HOST, table=session.tables.first(), totals=TOTALS)
    assert all("+32.7" in phone.news() for phone in officials)
    seen = players[0].news()
    assert "Finished" in seen
    assert not players[1].news()
    for phone, url in zip(players, borrowed, strict=True):
        phone.url = url
        seen += phone.news()
    assert not re.search("32.7|Calls a referee|/tables/", seen)


@pytest.mark.parametrize("page", ["sessions/1/", "standings/"])
def test_a_private_events_news_is_for_its_own(club, member, page):
    session = opened_as(event_of(club, players=4), "P01 P02 P03 P04")
    stays, leaves = (Phone(path_of(session, page), user=member) for _ in range(2))
    leaves.client.logout()
    enter_totals(actor=HOST, table=session.tables.get(), totals=TOTALS)
    assert "+32.7" in stays.news()
    assert "P01" not in leaves.news()
    assert leaves.status == 404


def test_a_card_or_an_open_club_admits_only_while_it_lasts(club):
    event, other = event_of(club, players=4, drawn=False), event_of(club, players=1, drawn=False)
    entry = entry_of(event, "P01")
    path = event.get_absolute_url()

    def statuses():
        return [Phone(path, card=card).status for card in (entry, other.entries.get(), None)]

    assert statuses() == [200, 404, 404]
    Club.objects.update(is_public=True)
    assert statuses() == [200, 200, 200]
    Club.objects.update(is_public=False)
    remove_entry(actor=HOST, entry=entry_of(event, "P01"))
    assert statuses() == [404, 404, 404]


def test_a_search_finds_sign_ups_and_merged_players_in_order(club):
    event = event_of(club, players=["Zoë Ann", "Bo Berg", "Old"], drawn=False, is_public=True)
    event.entries.create(typed_name="Ánn Lee")
    kept = add_player(actor=HOST, club=club, name="Joanna")
    merge_players(actor=HOST, duplicate=entry_of(event, "Old").player, kept=kept)

    def found(query):
        page = Phone(f"{event.get_absolute_url()}players/?q={query}").page
        return re.findall("<span>([^<]*) <small>", page)

    assert found("ann") == ["Ánn Lee", "Joanna", "Zoë Ann"]
    assert (found("ann zoe"), found("%25"), found("%00")) == (["Zoë Ann"], [], [])


def test_a_look_up_loads_no_more_in_a_larger_event(club):
    def loaded(players):
        event = event_of(club, players=players)
        opened(seated(event))
        entry, rows = entry_of(event, "P01"), []
        here = event.get_absolute_url()
        paths = [entry.get_absolute_url(), here, f"{here}players/?q=p01"]
        Phone(paths[0], card=entry_of(event, "P02"))

        def count(instance, **_details):
            rows.append(instance)

        post_init.connect(count)
        assert all("Table" in Phone(path, card=entry).page for path in paths)
        post_init.disconnect(count)
        return len(rows)

    assert loaded(4) == loaded(12)


def test_what_the_last_session_entered_is_read_once_for_all_tables(session):
    claim = {"player": 0, "from": 1, "hand": "123456789m111p22s", "winning_tile": "2s"}
    play(session.tables.first().game, {"outcome": "win", "wins": [claim]})
    play_out(session, TOTALS)
    following = opened_as(session.event, "P01 P02 P05 P06", "P03 P04 P07 P08")
    one, other = (Habits(read_log(table.game)) for table in following.tables.all())
    assert one.way == "tiles"
    with CaptureQueriesContext(connection) as queries:
        assert other.way == "tiles"
    assert not [query for query in queries if "storedentry" in query["sql"]]


def test_a_seating_that_is_taken_back_and_changed(club, organiser):
    session = seated(event_of(club, is_public=True), schedule="1 2 3 4 5 6 7 8")
    publish(actor=HOST, session=session)
    phone = Phone(session.get_absolute_url())
    before = NAME.findall(phone.page)
    unpublish(actor=HOST, session=session)
    swap_seats(actor=HOST, session=session, seats=[seat_of(session, before[n]) for n in (0, 7)])
    assert 'name="seat"' in Phone(session.get_absolute_url(), user=organiser).page
    assert "P01" not in phone.news()
    publish(actor=HOST, session=session)
    assert NAME.findall(phone.news()) == [before[7], *before[1:7], before[0]]


def test_players_get_long_lists_in_pages_and_officials_whole(session, organiser, monkeypatch):
    monkeypatch.setattr("games.events.versions.TABLES_A_PAGE", 1)
    monkeypatch.setattr("games.events.views.sessions.TABLES_A_PAGE", 1)
    monkeypatch.setattr("games.events.views.pages.NAMES_A_PAGE", 4)
    monkeypatch.setattr("games.events.views.standings.ROWS_A_PAGE", 4)
    last = entry_of(session.event, "P08")
    seating, standings = (
        Phone(path_of(session, page), card=last) for page in ("sessions/1/", "standings/")
    )
    assert ("P01" in seating.page, marked(seating.page)) == (False, ["P08"])
    enter_totals(actor=HOST, table=session.tables.first(), totals=TOTALS)
    assert not seating.news()
    enter_totals(actor=HOST, table=session.tables.last(), totals=TOTALS)
    assert "+32.7" in seating.news()
    links = re.findall(r'href="(\?.*?)"', standings.news())
    assert links == [f"?page=2#entry-{last.public_id}", "?page=2"]
    for page in ("sessions/1/", "standings/", "players/", "lots/", "sessions/1/list/"):
        shown = [
            set(NAME.findall(Phone(path_of(session, path), user=user).page))
            for path, user in ((page, None), (f"{page}?page=2", None), (page, organiser))
        ]
        assert [len(names) for names in shown] == [4, 4, 8]
        assert shown[0] | shown[1] == shown[2]


@pytest.mark.parametrize("query", ["games=x&page=0", "games=&page=²", f"games=1&page={'9' * 30}"])
def test_a_mangled_poll_gets_the_whole_page(session, query):
    phone = Phone(session.get_absolute_url())
    phone.url = f"{phone.url}&{query}"
    assert "P08" in phone.news()


def test_threads_that_ask_at_once_share_one_making():
    start, made = Barrier(4), []

    def make():
        made.append(sum(range(10**6)))
        return "drawn"

    def ask(_number):
        start.wait()
        return sharing.shared("asked at once", 1, make)

    with ThreadPoolExecutor(4) as pool:
        assert (set(pool.map(ask, range(4))), len(made)) == ({"drawn"}, 1)


def test_what_is_kept_is_bounded_in_bytes():
    def kept(key, size):
        sharing.shared(key, 1, lambda: "first", lambda _value: size)
        return sharing.shared(key, 1, lambda: "again") == "first"

    assert not kept("too large", sharing.MAX_BYTES)
    assert kept("half", sharing.MAX_BYTES // 2)
    assert kept("other half", sharing.MAX_BYTES // 2)
    assert sharing.shared("half", 1, lambda: "again") == "again"
