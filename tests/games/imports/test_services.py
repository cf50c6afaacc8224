import json
import threading
from datetime import date, timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.utils import timezone

from games.imports import services, work
from games.imports.building import Builder
from games.imports.models import Batch, Upload
from games.imports.planning import plan_of
from games.services import archive
from players import jobs
from players.access import HOST, Actor
from players.errors import Conflict, Forbidden, Refused
from players.jobs import run_next
from players.models import Job
from players.services.anonymising import anonymise_player
from players.services.roster import update_player
from tests.games.imports.samples import DEALS, LONG, WIDE, body
from tests.games.imports.support import BALANCES, draft, imported, started, totals, undone
from tests.games.imports.tenhou import logs
from tests.games.support import figures, game_of
from tests.players.factories import PlayerFactory
from tests.rules.cards.support import saved_card

pytestmark = pytest.mark.both_databases

LATER = "2024-06-07,10,-10,5,-5,\n"


def roster(club):
    return [player.name for player in club.players.all()]


def test_a_sheets_results_are_stored_exactly(club):
    imported(club, WIDE)
    assert totals(club)["Ada"] == Fraction("51.4")
    game = club.games.last()
    assert (game.night, game.totals_only, game.seats_known) == (date(2024, 5, 3), True, False)
    assert (figures(game, "place"), game.is_open) == ([1, 3, 2, 4], False)
    assert not Upload.objects.exists()


def test_closing_balances_get_the_rulesets_results(club):
    imported(club, BALANCES)
    assert totals(club) == {"Ada": 34, "Bo": -24, "Cy": 27, "Di": -37}


def test_balances_from_other_starting_points_get_no_results(club):
    [file] = plan_of(draft(club, BALANCES, rules="riichi-tenhou")).files
    assert [game.results for game in file.new] == [None, None]
    assert "add up to 120000, but these rules start with 100000" in file.reading.warnings[0].message


def test_deals_are_kept_where_the_rules_agree_and_else_the_totals(club, other_club):
    imported(club, DEALS, rules="mcr")
    imported(other_club, DEALS, rules="riichi-ema")
    agreed, other = club.games.get(), other_club.games.get()
    assert (agreed.entries.count(), figures(agreed, "final")) == (3, [52, 14, -28, -38])
    assert (other.entries.count(), figures(other, "final")) == (0, [30052, 30014, 29972, 29962])


def test_a_log_keeps_its_own_rules_deals_and_rounded_results(club):
    rounded = [76300, 86, -24300, -74, 24000, 4, 24000, -16]
    imported(club, json.dumps(logs.RECORD | {"sc": rounded}), logs.XML, rules=None)
    game = club.games.get()
    assert (game.ruleset_version.ruleset.slug, game.entries.count()) == ("riichi-tenhou", 2)
    assert (tuple(figures(game, "final")), figures(game, "result")) == (logs.FINAL, rounded[1::2])


def test_a_log_with_impossible_rules_is_set_aside_and_stops_no_other(club):
    odd = logs.XML.replace('ten="250,250,250,250"', 'ten="-5,250,250,250"')
    [notice] = plan_of(draft(club, odd)).files[0].set_aside
    assert (notice.code, imported(club, odd, logs.XML).game_count) == ("unknown_rules", 1)


def test_games_are_recognised_by_content_and_count(club, other_club):
    imported(club, WIDE)
    with pytest.raises(Refused, match="no new games"):
        started(club, LONG)
    assert imported(club, WIDE + LATER).game_count == 1
    assert imported(club, WIDE + LATER + LATER).game_count == 1
    assert imported(other_club, WIDE).game_count == 3


def test_a_table_of_another_size_waits_for_its_own_rules(club):
    sheet = WIDE + "2024-06-07,10,-4,-6,,\n"
    [notice] = plan_of(draft(club, sheet)).files[0].set_aside
    assert (notice.line, notice.code) == (5, "wrong-player-count")
    assert [imported(club, sheet, rules=r).game_count for r in ("riichi-ema", "sanma")] == [3, 1]


def test_matched_names_are_remembered_through_a_change_of_name(club):
    adaline = PlayerFactory(club=club, name="Adaline")
    PlayerFactory(club=club, name="BO")
    imported(club, WIDE, names={"Ada": "adaline", "Eli": "Elias"})
    update_player(actor=HOST, player=adaline, name="Lin")
    imported(club, WIDE + LATER)
    assert roster(club) == ["BO", "Cy", "Di", "Elias", "Lin"]
    assert totals(club)["Lin"] == Fraction("61.4")


def test_two_names_of_one_game_cannot_be_one_player(club):
    [file] = plan_of(draft(club, WIDE, names={"Eli": "Ada"})).files
    assert (len(file.new), [(n.line, n.code) for n in file.set_aside]) == (2, [(4, "player-twice")])


def test_an_undo_takes_out_its_games_and_the_players_who_came_only_for_them(club):
    PlayerFactory(club=club, name="Eli")
    first, second = imported(club, WIDE), imported(club, WIDE + LATER)
    game_of("riichi-ema", club=club, players=["Ada", "X", "Y", "Z"])
    services.undo_import(actor=HOST, batch=first)
    assert club.games.counted().count() == 1
    run_next()
    assert (club.games.count(), len(roster(club))) == (2, 8)
    undone(second)
    assert roster(club) == ["Ada", "Eli", "X", "Y", "Z"]
    with pytest.raises(Conflict):
        undone(second)
    assert imported(club, WIDE).game_count == 3


@pytest.fixture
def at_second_step(monkeypatch):
    """Has an import store a game at a time, and do something before its second."""
    monkeypatch.setattr(work, "GAMES_A_STEP", 1)

    def arrange(deed):
        store, calls = archive.store_totals, []

        def step(games):
            calls.append(games)
            if len(calls) == 2:
                deed()
            return store(games)

        monkeypatch.setattr(archive, "store_totals", step)

    return arrange


def raising(error):
    def deed():
        raise error

    return deed


def test_an_interrupted_import_stays_hidden_and_resumes(club, at_second_step):
    at_second_step(raising(SystemExit))
    batch = started(club, WIDE)
    with pytest.raises(SystemExit):
        run_next()
    assert (club.games.count(), club.games.listed().count()) == (1, 0)
    with pytest.raises(Conflict, match="under way"):
        started(club, BALANCES)
    Job.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    run_next()
    batch.refresh_from_db()
    assert (batch.game_count, batch.job.total, totals(club)["Bo"]) == (3, 3, 29.5)
    undone(batch)
    assert roster(club) == []


def test_a_failed_import_keeps_nothing_and_can_be_tried_again(club, at_second_step):
    at_second_step(raising(OSError("No space left")))
    batch = started(club, WIDE)
    run_next()
    batch.refresh_from_db()
    assert (batch.state, club.games.count(), roster(club)) == ("draft", 0, [])
    services.start_import(actor=HOST, batch=batch)
    run_next()
    assert club.games.counted().count() == 3


@pytest.mark.django_db(transaction=True)
def test_no_transaction_is_open_while_games_are_scored_and_reading_renews_the_lease(
    club, monkeypatch
):
    renewed, report, seen = threading.Event(), jobs.report, []
    started(club, WIDE)

    def reporting(*args, **kwargs):
        report(*args, **kwargs)
        renewed.set()

    def slow_plan(batch):
        seen.append(renewed.wait(5))
        return plan_of(batch)

    def by_totals(*args, real=Builder.by_totals):
        seen.append(not connection.in_atomic_block)
        return real(*args)

    monkeypatch.setattr(jobs, "LEASE", timedelta(seconds=0.1))
    monkeypatch.setattr(jobs, "report", reporting)
    monkeypatch.setattr(work, "plan_of", slow_plan)
    monkeypatch.setattr(Builder, "by_totals", by_totals)
    run_next()
    assert (seen, club.games.counted().count()) == ([True] * 4, 3)


@pytest.mark.parametrize(
    ("sheet", "rules", "code"),
    [
        ("Date,A,B,C,D\n03/04/2025,5,-2,-4,1\n", "riichi-ema", "open-questions"),
        (WIDE, None, "no-ruleset"),
    ],
)
def test_nothing_is_stored_while_anything_is_open(club, sheet, rules, code):
    with pytest.raises(Refused) as refusal:
        started(club, sheet, rules=rules)
    assert (refusal.value.code, Job.objects.count()) == (code, 0)


def test_an_import_starts_once_by_an_organiser_and_with_the_clubs_rules(club, other_club, member):
    batch = draft(club, WIDE)
    with pytest.raises(Refused, match="own rules"):
        services.choose_rules(actor=HOST, batch=batch, version=saved_card(other_club))
    with pytest.raises(Forbidden):
        services.start_import(actor=Actor(member), batch=batch)
    services.start_import(actor=HOST, batch=batch)
    with pytest.raises(Conflict):
        services.start_import(actor=HOST, batch=batch)


def test_old_drafts_and_anonymised_names_are_forgotten(club):
    batch = imported(club, WIDE)
    old = draft(club, body(WIDE))
    Batch.objects.update(created_at=timezone.now() - timedelta(days=8))
    draft(club, WIDE + LATER)
    assert not Batch.objects.filter(pk=old.pk).exists()
    anonymise_player(actor=HOST, player=club.players.get(name="Ada"))
    assert not Upload.objects.exists()
    assert [name.key for name in batch.names.all()] == ["bo", "cy", "di", "eli"]
