import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.events.forms.events import SettingsForm
from games.events.models import Method
from games.events.services.entries import update_entry
from games.events.services.events import hide_standings
from games.events.services.tables import enter_totals
from players.access import HOST
from tests.games.events.support import entry_of, event_of, opened, opened_as, play_out, seated

POLL = {"HX-Request": "true"}


def test_hidden_standings_are_hidden_everywhere(client, club, organiser):
    event = event_of(club, players=4, is_public=True)
    play_out(opened(seated(event)), (47_700, 35_000, 25_000, 12_300))
    here = event.get_absolute_url()
    paths = [entry_of(event, "P01").get_absolute_url(), f"{here}standings/", f"{here}sessions/1/"]
    paths += [f"{here}hall/", f"{here}results.csv", f"/api/v1/events/{event.public_id}/standings/"]

    def showing():
        return [path for path in paths if b"32.7" in client.get(path).getvalue()]

    assert showing() == paths
    hide_standings(actor=HOST, event=event)
    assert showing() == []
    client.force_login(organiser)
    assert [path for path in paths if path not in showing()] == [f"{here}hall/"]


def test_only_its_owners_card_leads_into_a_game(client, club):
    event = event_of(club, is_public=True)
    session = opened_as(event, "P01 P02 P03 P04", "P05 P06 P07 P08")
    own, other = entry_of(event, "P01"), entry_of(event, "P05")
    keys = [table.game.link_key for table in session.tables.all()]
    card = f"{event.get_absolute_url()}card/"

    def keys_on(page):
        return [key for key in keys if key in client.get(page.get_absolute_url()).text]

    assert client.post(card, {"key": f"{own.public_id}.guess"}).status_code == 403
    assert keys_on(own) == []
    assert client.post(card, {"key": own.key}).url == own.get_absolute_url()
    assert [keys_on(page) for page in (own, event, other, session)] == [keys[:1], keys[:1], [], []]


def test_an_address_is_for_organisers_only(client, club):
    event = event_of(club, players=4, is_public=True)
    entry = entry_of(event, "P01")
    update_entry(actor=HOST, entry=entry, email="p01@example.org")
    for path in (entry.get_absolute_url(), f"/api/v1/events/{event.public_id}/entries/"):
        assert "P01" in client.get(path).text
        assert "example.org" not in client.get(path).text


def test_a_poll_is_empty_until_a_table_ends(client, club):
    event = event_of(club, players=4, is_public=True)
    table = opened(seated(event)).tables.get()
    page = client.get(f"{event.get_absolute_url()}standings/")
    assert client.get(page.context["poll"], headers=POLL).status_code == 204
    enter_totals(actor=HOST, table=table, totals=(47_700, 35_000, 25_000, 12_300))
    answer = client.get(page.context["poll"], headers=POLL).text
    assert "+32.7" in answer
    assert "<html" not in answer


def test_no_page_asks_more_of_the_database_for_more_players(client, club, organiser):
    client.force_login(organiser)
    paths = [
        "",
        "standings/",
        "hall/",
        "players/",
        "lots/",
        "desk/",
        "desk/entries/",
        "desk/cards/",
    ]
    paths += [
        "sessions/1/",
        "sessions/1/list/",
        "sessions/1/sheets/",
        "sessions/2/",
        "results.xlsx",
    ]

    def counts(players):
        event = event_of(club, players=players)
        play_out(opened(seated(event, fill=True)))
        opened(seated(event, fill=True))
        found = {}
        for path in [*paths, f"../../api/v1/events/{event.public_id}/sessions/1/"]:
            url = re.sub(r"^.*\.\./\.\.", "", event.get_absolute_url() + path)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            found[path.replace(event.public_id, "")] = len(queries)
        return found

    assert counts(7) == counts(15)


def settings_as_shown(event):
    form = SettingsForm(None, event, [])
    data = {
        field.name: field.value()
        for field in form
        if field.value() not in (None, False) or field.value() == 0
    }
    data = {name: value for name, value in data.items() if value is not False}
    return data | {f"tie_breaks_{n}": key for n, key in enumerate(data.pop("tie_breaks"))}


@pytest.mark.parametrize("preset", ["mcr", "mcr-mil", "riichi", "american"])
def test_saving_the_settings_as_shown_changes_nothing(client, club, organiser, preset):
    event = event_of(club, preset, 0)
    before = club.events.values().get()
    client.force_login(organiser)
    answer = client.post(f"{event.get_absolute_url()}desk/settings/", settings_as_shown(event))
    assert answer.status_code == 302
    assert club.events.values().get() == {**before, "revision": before["revision"] + 1}


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("table_points", "4 2 1"),
        ("table_points", "1e999999999 2 1 0"),
        ("table_points", "4 2 1 1/0"),
        ("lateness", "ten: 20"),
        ("offences", "9" * 5000 + ": Foul"),
        ("missed_result", "9" * 30),
        ("signal_minutes", "90"),
        ("ends_on", "2020-01-01"),
        ("name", "a\0b"),
        ("limit", "1001"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_setting_stands_beside_its_field(client, club, organiser, field, typed):
    event = event_of(club, players=0)
    client.force_login(organiser)
    data = settings_as_shown(event) | {field: typed}
    form = client.post(f"{event.get_absolute_url()}desk/settings/", data).context["form"]
    assert (list(form.errors), form[field].value()) == ([field], typed)


def test_the_cut_is_shown_before_it_is_made(client, club, organiser):
    event = event_of(club, method=Method.MIXED, planned_sessions=1)
    play_out(opened_as(event, "P01 P03 P05 P07", "P02 P04 P06 P08"))
    client.force_login(organiser)
    url = client.get(f"{event.get_absolute_url()}desk/").context["step"].url
    asked = {"by": "overall", "size": 4, "carry_over": "1/2", "sessions": 1}
    shown = client.post(url, asked).context["going_on"]
    assert sorted(entry.name for entry in shown) == ["P01", "P02", "P03", "P04"]
    assert not event.cuts.exists()
    client.post(url, {**asked, "action": "cut"})
    assert client.get(f"{event.get_absolute_url()}desk/").context["step"].button == "Seat session 2"
