import gzip
import io
import json
from random import Random
from unittest.mock import Mock

import pytest
from django.contrib.auth.hashers import check_password
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection, transaction

from games.events.services.cuts import make_cut
from games.events.services.seats import give_penalty
from games.models import Game, StoredEntry
from games.nights.seats import fix_seat
from games.nights.services import draw_tables, mark_attendance, start_table
from games.nights.webhooks import set_webhook
from games.services import corrections, evenings
from games.services.starting import start_game
from mahjongsite import deleted_clubs
from mahjongsite.demo.nights import add_club_life
from mahjongsite.moving import importing, records
from mahjongsite.moving.exporting import export_club
from mahjongsite.moving.importing import import_club
from mahjongsite.moving.tables import TABLES
from mahjongsite.moving.upgrades import FORMAT
from players.access import HOST, Actor, clubs_restorable_by, clubs_visible_to
from players.errors import Conflict, Forbidden, Refused
from players.jobs import run_pending
from players.models import Club
from players.services.clubs import create_club
from players.services.merges import merge_players, undo_merge
from players.services.seasons import add_season
from rules.services import club_rules, curating
from stats.rollup import drain, game_stats
from stats.scope import Scope
from stats.seasons.closing import close_season
from stats.seasons.table import SeasonTable
from stats.standings import standings
from tests.games.events import support as events
from tests.games.imports.samples import WIDE
from tests.games.imports.support import imported, started, undone
from tests.games.nights.support import DISCORD
from tests.games.support import NAMES, game_of, play
from tests.mahjongsite.processes import finish, start
from tests.players.factories import PlayerFactory
from tests.rules.cards.support import saved_card
from tests.rules.engine.support import win

pytestmark = pytest.mark.both_databases


def exported(club):
    return b"".join(export_club(actor=HOST, club=club))


def arrived(content, **options):
    return import_club(actor=HOST, file=io.BytesIO(content), **options)


def house_rules(club, base):
    """Two versions, and a draft that is not valid yet."""
    ruleset = club_rules.create_ruleset(actor=HOST, club=club, name="House", base=base)
    for rounds in (1, 2, 4):
        overrides = {"options": {"rounds": rounds, "red_fives": True}}
        club_rules.save_draft(
            actor=HOST, ruleset=ruleset, overrides=overrides, revision=ruleset.revision
        )
        if rounds < 4:
            club_rules.freeze_draft(actor=HOST, ruleset=ruleset, revision=ruleset.revision)
    return ruleset.newest()


def with_everything(ema):
    club = create_club(actor=HOST, name="Herons", time_zone="Asia/Tokyo")
    house = house_rules(club, ema)
    club.usual_rulesets = [house.ruleset.slug, "riichi-ema"]
    club.save()
    start_game(actor=HOST, club=club, version=saved_card(club), players=NAMES)
    game = play(start_game(actor=HOST, club=club, version=house, players=NAMES), win(1, 0, han=5))
    edit = corrections.edit(game.entries.get().uuid, win(2, 0, han=5))
    corrections.correct(actor=HOST, game=game, correction=edit, version=game.version)
    evenings.substitute(actor=HOST, game=game, number=1, person="Eve")
    evenings.stop_game(actor=HOST, game=play(game, win(1, 0, han=5)))
    game.waiting_hands.create(number=0, entry={"value": 24})
    imported(club, WIDE)
    ada, ann, last = (
        *club.players.filter(name__in=["Ada", "Ann"]),
        PlayerFactory(club=club, name="A"),
    )
    merge_players(actor=HOST, duplicate=ada, kept=ann)
    merge_players(actor=HOST, duplicate=ann, kept=last)
    event = events.event_of(club, method="mixed", planned_sessions=1)
    session = events.opened(events.seated(event))
    give_penalty(actor=HOST, seat=events.seat_of(session, "P01"), points=2000, reason="Late")
    events.play_out(session)
    make_cut(actor=HOST, event=event, size=4, sessions=1)
    mark_attendance(actor=HOST, club=club, arrived=["V", "W", "X", "Y", "Z"])
    start_table(actor=HOST, table=draw_tables(actor=HOST, club=club, version=house).tables.get())
    fix_seat(actor=HOST, club=club, player=last, table=1, wind=0)
    add_club_life(club, list(club.players.active()), Random(1))
    set_webhook(actor=HOST, club=club, url=DISCORD, site_url="http://herons.test")
    days = {"starts_on": club.tonight(), "ends_on": club.tonight()}
    terms = {"ranking": "best_run", "best_of": 1, "rulesets": [house.ruleset.slug]}
    drain(club)
    close_season(actor=HOST, season=add_season(actor=HOST, club=club, name="Cup", **days, **terms))
    return club


def facts(club):
    """Read through the models, not through the export."""
    run_pending()
    return {
        "games": [
            (
                *(game.public_id, game.night, game.status, game.snapshot.fingerprint),
                game.ruleset_version.public_name,
                [(one.name, one.final, one.result) for one in game.participants.all()],
                [
                    (deal.result, [old.entry for old in deal.earlier.all()])
                    for deal in game.entries.all()
                ],
            )
            for game in club.games.all()
        ],
        "rules": [
            (version.public_name, version.overrides, version.is_frozen and version.profile)
            for ruleset in club.rulesets.all()
            for version in ruleset.versions.order_by("id")
        ],
        "standings": [
            (row.player.name, row.rank, row.total, row.rating)
            for row in standings(Scope(club)).rows
        ],
        "seasons": [
            (table.text(), table.is_outdated) for table in map(SeasonTable, club.seasons.all())
        ],
        "events": [events.standings(event) for event in club.events.all()],
    }


def test_a_club_arrives_on_an_empty_site_with_nothing_lost(ema, load_profile):
    load_profile("american")
    with transaction.atomic():
        club = with_everything(ema)
        assert [table.name for table in TABLES if not table.rows(club).exists()] == []
        content, before = exported(club), facts(club)
        transaction.set_rollback(True)
    assert (Club.objects.count(), Game.objects.count()) == (0, 0)
    club = arrived(content)
    assert facts(club) == before
    assert exported(club) == content
    assert club.webhook.since is None
    with pytest.raises(Refused, match="no new games"):
        started(club, WIDE)
    undo_merge(actor=HOST, duplicate=club.players.get(name="Ann"))
    assert club.players.get(name="Ada").current.name == "Ann"
    undone(club.imports.get(state="stored"))
    assert not club.games.filter(night__year=2024).exists()


def test_a_copy_on_the_same_site_has_its_own_address_ids_and_rules(club, ema):
    house = house_rules(club, ema)
    club.usual_rulesets = [house.ruleset.slug]
    club.save()
    game = start_game(actor=HOST, club=club, version=house, players=NAMES, password="hush")
    content = exported(club)
    with pytest.raises(Refused, match="taken"):
        arrived(content)
    copy = arrived(json.dumps(json.loads(content), indent=4).encode(), slug="wrens")
    assert copy.usual_rulesets == ["wrens.house"]
    assert copy.games.get().ruleset_version.public_name == "wrens.house@2"
    assert copy.games.get().public_id != game.public_id
    assert check_password("hush", copy.games.get().password_hash)


def test_a_curators_rules_arrive_as_the_clubs_own(club, ema):
    draft = curating.copy_to_draft(actor=HOST, version=ema)
    draft.starting_points = 20_000
    draft.save()
    draft.ruleset.refresh_from_db()
    local = curating.publish(actor=HOST, draft=draft, revision=draft.ruleset.revision)
    game = start_game(actor=HOST, club=club, version=house_rules(club, local), players=NAMES)
    version = arrived(exported(club), slug="wrens").games.get().ruleset_version
    assert version.base.public_name == "wrens.local-riichi-ema@1"
    assert (version.snapshot, version.base.snapshot) == (game.snapshot, local.snapshot)


@pytest.fixture
def small(club):
    game = game_of("riichi-ema", win(1, 0, han=5), club=club)
    evenings.stop_game(actor=HOST, game=game)
    return exported(club)


def test_a_tampered_record_is_named_and_nothing_is_stored(small, other_club):
    saved_card(other_club)
    for kind, changes in [
        ("club", {"time_zone": "Mars"}),
        ("snapshot", {"profile": {}}),
        ("version", {"shipped": "dragons.club-card@1"}),
        ("version", {"shipped": "riichi-ema@99"}),
        ("player", {"name": "x" * 101}),
        ("player", {"name": "a\0"}),
        ("player", {"name": "Bo"}),
        ("player", {"user": 1}),
        ("player", {"club": other_club.pk}),
        ("player", {"public_id": "../../admin/"}),
        ("player", {"merged_into": 1, "merged_via": 1}),
        ("game", {"status": "won"}),
        ("game", {"password_hash": "hush"}),
        ("game", {"started_at": "0001-01-01T00:00:00+00:00"}),
        ("game", {"stake": "1e999999999"}),
        ("game", {"snapshot": None}),
        ("participant", {"player": 99}),
        ("participant", {"player": -1}),
        ("participant", {"final": 2**63}),
        ("participant", {"result_denominator": 0}),
        ("participant", {"number": 7}),
        ("stored_entry", {"result": {}}),
        ("stored_entry", {"entry": {"outcome": "win"}}),
        ("stored_entry", {"holders": [0, 1, 2, 9]}),
        ("stored_entry", {"type": "user"}),
        ("stored_entry", {"game": None}),
        ("stored_entry", {"game": True}),
        ("stored_entry", {"revision": True}),
        ("stored_entry", {"revision": [1]}),
        ("stored_entry", {"uuid": "7"}),
        ("stored_entry", {"misfit": {"why": "\\\0"}}),
    ]:
        document = json.loads(small)
        next(record for record in document["records"] if record["type"] == kind).update(changes)
        with pytest.raises(Refused, match="Nothing was imported"):
            arrived(json.dumps(document).encode(), slug="wrens")
        assert (Club.objects.count(), Game.objects.count()) == (2, 1), changes


@pytest.mark.parametrize(
    ("usual", "changed", "place"),
    [
        (b'"night":"', b'"night":"1.3.', "game 1 › night"),
        (b'"night"', b'"remarks"', "game 1 › remarks"),
        (b'"time_zone"', b'"zone"', "club › time_zone"),
    ],
)
def test_a_bad_column_is_named(small, usual, changed, place):
    with pytest.raises(Refused, match=f"wrong at “{place}”"):
        arrived(small.replace(usual, changed), slug="wrens")


def test_a_value_is_checked_though_an_equal_one_passed(small):
    """To Python, 1.0 and True are 1."""
    document = json.loads(small)
    last = [record for record in document["records"] if record["type"] == "participant"][-1]
    for last["result_denominator"] in (1.0, True):
        with pytest.raises(Refused, match="participant 4 › result_denominator"):
            arrived(json.dumps(document).encode(), slug="wrens")


def test_any_layout_of_lines_is_read_alike(small):
    def read(content):
        return list(records.read_records(io.BytesIO(content)))

    for usual, changed in [(b"\n", b"\r\n"), (b"\n", b""), (b',"', b',\n"'), (b"},\n", b"}\n,")]:
        assert read(small.replace(usual, changed)) == read(small)
    assert read(small.replace(b"},\n", b"},", 1)) == read(small)


def test_each_game_is_counted_once_and_only_those_that_count(small, club, monkeypatch):
    playing = game_of("riichi-ema", win(1, 0, han=5), club=club)
    playing.entries.update(misfit={"why": "\\u0000 is no NUL"})
    content = exported(club)
    monkeypatch.setattr(game_stats, "summarise", counting := Mock(wraps=game_stats.summarise))
    copy = arrived(content, slug="wrens")
    drain(copy)
    assert counting.call_count == 2
    assert [row.games for row in standings(Scope(copy)).rows] == [1, 1, 1, 1]
    assert StoredEntry.objects.filter(game__club=copy, misfit__isnull=True).count() == 1


def test_the_format_may_come_last(small):
    def rewritten(**last):
        return json.dumps({"records": json.loads(small)["records"], **last}, indent=1).encode()

    for last, why in [({}, "not the file of a club"), ({"format": FORMAT + 1}, "newer")]:
        with pytest.raises(Refused, match=why):
            arrived(rewritten(**last), slug="wrens")
    assert arrived(rewritten(format=FORMAT), slug="wrens").games.count() == 1


def test_what_is_no_whole_club_file_is_refused(small):
    opening = b'{"format": 1, "records": ['
    for content, code in [
        (b"", "not-a-club"),
        (WIDE.encode(), "not-a-club"),
        (small.replace(b": %d" % FORMAT, b": 99", 1), "newer-format"),
        (small[:-10], "damaged"),
        (small + b"x", "damaged"),
        (gzip.compress(small)[:-20], "damaged"),
        (small.replace(b"Chen", b"\xff"), "damaged"),
        (opening + b"[" * 100_000, "damaged"),
        (opening + b"7]}", "damaged"),
    ]:
        with pytest.raises(Refused) as refusal:
            arrived(content, slug="wrens")
        assert refusal.value.code == code
    assert Club.objects.count() == 1


def test_the_unpacked_limit_from_both_sides_and_records_across_reads(small, monkeypatch):
    monkeypatch.setattr(records, "_AHEAD", max(map(len, small.splitlines())) + 2)
    with pytest.raises(Refused, match="200 MB"):
        arrived(gzip.compress(small), slug="wrens", most_bytes=len(small) - 1)
    assert arrived(gzip.compress(small), slug="wrens", most_bytes=len(small)).games.count() == 1


def test_who_may_and_when(small, club, member, organiser):
    with pytest.raises(Forbidden):
        export_club(actor=Actor(member), club=club)
    with pytest.raises(Forbidden):
        import_club(actor=Actor(organiser), file=io.BytesIO(small), slug="wrens")
    started(club, WIDE)
    with pytest.raises(Conflict):
        exported(club)


@pytest.mark.django_db(transaction=True)
def test_an_arriving_club_is_unseen_holds_no_lock_and_survives_no_crash(small, club, monkeypatch):
    class Killed(BaseException):
        pass

    def look_in_then_die(arriving):
        assert not connection.in_atomic_block
        assert list(clubs_visible_to(HOST)) == [club]
        assert list(clubs_restorable_by(HOST)) == []
        run_pending()
        assert not deleted_clubs.erase_expired_clubs()
        assert arriving.games.count() == 1
        raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(importing, "check_club", look_in_then_die)
        patch.setattr(importing._ClubLoader, "discard", lambda self: None)
        with pytest.raises(Killed):
            arrived(small, slug="wrens")
    assert Game.objects.count() == 2
    assert arrived(small, slug="wrens").games.count() == 1
    assert (Game.objects.count(), clubs_visible_to(HOST).count()) == (2, 2)


def test_by_page(client, small, organiser, administrator):
    client.force_login(organiser)
    packed = client.post("/c/sparrows/export/", {"packed": ""}).getvalue()
    assert gzip.decompress(packed) == small
    client.force_login(administrator)

    def send(**data):
        file = SimpleUploadedFile("club.json.gz", packed)
        return client.post("/site/import-club/", {"file": file, **data}, follow=True).text

    assert "This address is taken" in send()
    assert "The Sparrows has arrived" in send(slug="wrens", organise="on")


@pytest.mark.django_db(transaction=True)
def test_a_club_moves_to_a_separate_site_and_back(ema, load_profile, tmp_path, member):
    """The other has its own process, key and SQLite file. This one may be on PostgreSQL."""
    load_profile("american")
    club, path = with_everything(ema), tmp_path / "club.json.gz"
    before, content = facts(club), exported(club)
    call_command("export_club", "herons", path, stdout=io.StringIO())
    for command in (["setup"], ["import_club", path], ["export_club", "herons", tmp_path / "back"]):
        status, output = finish(start(*command, data_dir=tmp_path / "other site"))
        assert status == 0, output
    assert json.loads((tmp_path / "back").read_bytes()) == json.loads(content)

    with pytest.raises(CommandError, match="--slug"):
        call_command("import_club", tmp_path / "back")
    with transaction.atomic():
        while deleted_clubs.erase_step(Club.objects.all()):
            pass
    call_command("import_club", tmp_path / "back", organiser="mina", stdout=io.StringIO())
    club = Club.objects.get(memberships__user=member, memberships__role="organiser")
    assert facts(club) == before
