import io
import json
import random
import threading
from contextlib import suppress
from fractions import Fraction

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from games.imports.services import undo_import
from games.models import Game, Status, Visibility
from games.services import corrections, evenings
from players.access import HOST
from players.changes import unconsumed_changes
from players.errors import Refused
from players.jobs import run_next, run_pending
from players.models import Player
from players.services.merges import merge_players, undo_merge
from rules.engine import RuleError
from stats import rollup
from stats.models import PlayerGameStats, PlayerPeriodStats, RatingStep
from stats.rollup import game_stats, period_stats, ratings
from stats.services import rebuild
from tests.games.imports.support import started
from tests.games.imports.tenhou.logs import RECORD
from tests.games.support import game_of, play
from tests.players.factories import PlayerFactory
from tests.rules.engine.support import win
from tests.stats.support import (
    ask,
    column,
    figures,
    log_batch,
    past_game,
    rollups,
    statistics,
    store,
    wipe_rollups,
)

pytestmark = pytest.mark.both_databases

TOTALS = [45000, 35000, 25000, 15000]


@pytest.fixture
def small_steps(monkeypatch):
    """So that a few games take many steps, as thousands would."""
    monkeypatch.setattr(game_stats, "GAMES_A_STEP", 2)
    monkeypatch.setattr(period_stats, "ROWS_A_STEP", 150)
    monkeypatch.setattr(ratings, "ROWS_A_STEP", 7)


def ended(club, players, *deals):
    game = game_of("riichi-ema", *deals, club=club, players=players)
    evenings.stop_game(actor=HOST, game=game)
    return game


def correct(game, correction):
    corrections.correct(actor=HOST, game=game, correction=correction, version=game.version)


class RandomClubHistory:
    """Whatever can happen to a club's games, by lot."""

    def __init__(self, club, seed):
        self.club, self.lots, self.batches = club, random.Random(seed), []
        PlayerFactory.create_batch(12, club=club)

    def people(self, count):
        return self.lots.sample(list(self.club.players.on_roster()), count)

    def entry(self):
        winner, other = self.lots.sample(range(3), 2)
        if self.lots.random() < 0.2:
            return {"outcome": "draw", "ready": [winner], "riichi": [winner]}
        ticks = {"rules": {"tanyao": 1, "dora": other}, "open": True, "fu": 30}
        return win(winner, self.lots.choice([None, other]), **ticks)

    def game(self):
        return self.lots.choice(list(self.club.games.filter(totals_only=False)))

    def play_a_game(self):
        game = game_of("riichi-ema", self.entry(), club=self.club, players=self.people(4))
        with suppress(Refused):
            evenings.substitute(actor=HOST, game=game, number=1, person=self.people(1)[0])
        evenings.stop_game(actor=HOST, game=play(game, self.entry()))

    def correct_a_deal(self):
        game = self.game()
        deal = game.entries.filter(is_deleted=False).first()
        if deal:
            options = [corrections.edit(deal.uuid, self.entry()), corrections.delete(deal.uuid)]
            correct(game, self.lots.choice(options))

    def change_a_status(self):
        change = self.lots.choice([evenings.abandon_game, evenings.resume_game])
        change(actor=HOST, game=self.game())

    def merge(self):
        for _try in range(8):
            duplicate, kept = self.people(2)
            with suppress(Refused):
                merge_players(actor=HOST, duplicate=duplicate, kept=kept)
                break

    def unmerge(self):
        if merged := list(self.club.players.exclude(merged_into=None)):
            undo_merge(actor=HOST, duplicate=self.lots.choice(merged))

    def import_games(self):
        """A sheet with a newcomer in it, and a log of deals."""
        names = [*(player.name for player in self.people(3)), f"Guest {self.lots.randrange(3)}"]
        names = names if len(set(names)) == 4 else [*names[:3], "Another guest"]
        night = self.lots.choice(["", "2024-12-31", "2025-01-01", "2025-01-20"])
        row = ",".join(f"{name},{total}" for name, total in zip(names, TOTALS, strict=True))
        sheet = f"Date,East,Score,South,Score,West,Score,North,Score\n{night},{row}"
        log = json.dumps(RECORD | {"name": [player.name for player in self.people(4)]})
        self.batches.append(started(self.club, sheet, log))
        run_next()

    def undo_an_import(self):
        if self.batches:
            batch = self.batches.pop(self.lots.randrange(len(self.batches)))
            undo_import(actor=HOST, batch=batch)
            for _step in range(self.lots.randrange(3)):
                rollup.step(self.club)
            run_next()

    def live(self, rounds):
        self.play_a_game()
        deeds = [self.play_a_game, self.correct_a_deal, self.change_a_status, self.merge]
        deeds += [self.unmerge, self.import_games, self.import_games, self.undo_an_import]
        for deed in self.lots.sample(deeds * rounds, len(deeds) * rounds):
            with suppress(Refused, RuleError):
                deed()
            for _step in range(self.lots.choice([0, 1, 1, 5])):  # Often left half done.
                rollup.step(self.club)


@pytest.mark.usefixtures("small_steps")
@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_the_rollups_equal_a_rebuild(club, seed, monkeypatch):
    RandomClubHistory(club, seed).live(rounds=3)
    run_pending()
    assert {batch.state for batch in club.imports.all()} == {"stored", "undone"}
    kept_up = rollups()
    counted = Game.objects.counted().values_list("pk", flat=True)
    assert {row["game"] for row in kept_up["PlayerGameStats"]} == set(counted) != set()
    monkeypatch.undo()
    wipe_rollups()
    rebuild(club)
    assert rollups() == kept_up


def test_a_result_and_its_correction_show_at_once(reader, club, roster):
    game = game_of("riichi-ema", win(1, 0, han=5), club=club, players=roster)
    assert column(reader, "total") == []
    evenings.stop_game(actor=HOST, game=game)
    assert column(reader, "total", period="tonight")[0] == ("Bo", 23)
    correct(game, corrections.edit(game.entries.get().uuid, win(2, 0, han=5)))
    assert column(reader, "total", period="month")[0] == ("Chen", 23)
    evenings.abandon_game(actor=HOST, game=game)
    assert column(reader, "total") == []


def test_a_merge_and_its_undo_move_the_games(reader, club, roster):
    annie = PlayerFactory(club=club, name="Annie")
    store(
        past_game(roster, "2025-03-01", totals=TOTALS),
        past_game([annie, *roster[1:]], "2025-03-02", totals=TOTALS),
    )
    apart = column(reader, "rating")
    merge_players(actor=HOST, duplicate=annie, kept=roster[0])
    assert column(reader, "wins") == [("Ann", 2), ("Bo", 0), ("Chen", 0), ("Dara", 0)]
    assert statistics(reader, annie)["player"]["name"] == "Ann"
    undo_merge(actor=HOST, duplicate=annie)
    assert column(reader, "rating") == apart


def test_an_undone_import_may_take_its_new_players_with_it(club, roster):
    store(past_game(roster, "2025-03-08", totals=TOTALS))
    run_pending()
    before, guest = rollups(), PlayerFactory(club=club)
    (game,) = store(past_game([guest, *roster[1:]], "2025-03-01", totals=TOTALS))
    run_pending()
    game.delete()
    Player.objects.filter(pk=guest.pk).delete()
    log_batch(club)
    run_pending()
    assert rollups() == before


def test_withheld_games_count_only_once_they_are_shown(reader, club, roster):
    store(past_game(roster, "2025-03-01", totals=TOTALS))
    for visibility, rows in [(Visibility.NORMAL, 4), (Visibility.WITHHELD, 0), ("normal", 4)]:
        club.games.update(visibility=visibility)
        log_batch(club)
        assert len(column(reader, "games")) == rows


def test_a_substitute_has_their_deals_and_the_starter_the_game(reader, club, roster):
    game = game_of("riichi-ema", {"outcome": "draw"}, club=club, players=roster)
    evenings.substitute(actor=HOST, game=game, number=1, person="Eve")
    evenings.stop_game(actor=HOST, game=play(game, win(1, 0, han=5), win(1, 0, han=5)))
    bo, eve = (figures(statistics(reader, club.players.get(name=name))) for name in ("Bo", "Eve"))
    assert (bo["wins"], bo["mahjongs"]) == ((1, 1), (0, 1))
    assert (eve.get("games"), eve["mahjongs"]) == (None, (2, 2))
    assert "Eve" not in dict(column(reader, "games"))


def test_whoever_sits_out_plays_no_deal(reader, club, roster):
    eve = PlayerFactory(club=club, name="Eve")
    ended(club, [*roster, eve], win(0, 1, han=5))
    assert dict(column(reader, "deals")) == {"Ann": 1, "Bo": 1, "Chen": 1, "Dara": 1, "Eve": 0}
    assert statistics(reader, eve)["seats"] == []


def test_imported_games_count_for_what_is_known_of_them(reader, roster):
    bare, by_results = past_game(roster, "2025-03-01"), past_game(roster, None)
    by_results.game.seats_known = False
    for participant, sixths in zip(by_results.participants, (14, 14, 2, -30), strict=True):
        participant.result = Fraction(sixths, 6)
    store(bare, by_results)
    bo = statistics(reader, roster[1])
    assert figures(bo) == {
        "games": (2, 2),
        "wins": (1, 1),
        "mean_place": (1, 1),
        "total": (2.333, 1),
        "mean_result": (2.333, 1),
    }
    assert (bo["seats"], bo["last_played"], bo["last_won"]) == ([], "2025-03-01", None)
    assert figures(statistics(reader, roster[1], until="2025-12-31")) == {"games": (1, 1)}
    assert column(reader, "rank", until="2025-12-31") == [(one.name, 1) for one in roster]


def test_a_batch_reads_only_the_games_that_changed(roster):
    store(past_game(roster, "2025-03-01", totals=TOTALS))
    run_pending()
    rows = [set(model.objects.values_list("pk")) for model in (PlayerGameStats, RatingStep)]
    store(past_game(roster, "2025-03-08", totals=TOTALS))
    run_pending()
    assert rows[0] < set(PlayerGameStats.objects.values_list("pk"))
    assert rows[1] < set(RatingStep.objects.values_list("pk"))


def test_much_work_is_left_to_the_worker(reader, roster, small_steps):
    store(*(past_game(roster, "2025-03-01", totals=TOTALS) for _game in range(5)))
    assert not ask(reader, "standings")["up_to_date"]
    assert "still being counted" in reader.get("/c/sparrows/standings/").text
    run_pending()
    assert column(reader, "games")[0] == ("Ann", 5)


def test_a_failing_rollup_stops_no_table_no_page_and_no_other_club(
    reader, club, other_club, roster, monkeypatch
):
    add_up = period_stats._add_up
    monkeypatch.setattr(
        period_stats, "_add_up", lambda of, *rest: 1 / (of != club) * add_up(of, *rest)
    )
    game, _other = ended(club, roster, win(1, 0, han=5)), ended(other_club, None)
    with pytest.raises(ExceptionGroup):
        rollup.keep_up()
    assert game.status == Status.STOPPED
    assert not rollup.is_behind(other_club)
    assert not ask(reader, "standings")["up_to_date"]
    monkeypatch.undo()
    assert column(reader, "total")[0] == ("Bo", 23)


def test_an_unreadable_game_is_shown_and_holds_up_no_other(reader, club, roster, organiser, caplog):
    broken = ended(club, roster, win(1, 0, han=5))
    result = broken.entries.get().result
    broken.entries.update(result={})
    ended(club, roster, win(2, 0, han=5))
    assert column(reader, "total")[0] == ("Chen", 23)
    assert broken.public_id in caplog.text
    page = reader.get("/c/sparrows/standings/").text
    assert ("1 game cannot be read" in page, "See which" in page) == (True, False)
    reader.force_login(organiser)
    assert "See which" in reader.get("/c/sparrows/standings/").text
    assert broken.get_absolute_url() in reader.get("/c/sparrows/manage/statistics/").text

    broken.entries.update(result=result)
    rebuild(club)
    assert "cannot be read" not in reader.get("/c/sparrows/standings/").text


def test_quick_games_leave_the_queue_and_count_once_moved(reader, club):
    game = ended(None, None, win(1, 0, han=5))
    run_pending()
    assert not unconsumed_changes().exists()
    evenings.move_to_club(actor=HOST, game=game, club=club, people={})
    assert column(reader, "total")[0] == ("Bo", 23)


@pytest.mark.usefixtures("small_club")
def test_the_command_and_the_job_mend_any_row(client, organiser):
    def by_command():
        call_command("rebuild_stats", club="sparrows", stdout=io.StringIO())

    def by_job():
        client.force_login(organiser)
        client.post("/c/sparrows/manage/statistics/")
        run_pending()

    run_pending()
    right = rollups()
    for mend in (by_command, by_job):
        PlayerGameStats.objects.update(wins=7, counts={})
        PlayerPeriodStats.objects.filter(period="202503").update(period="199901")
        RatingStep.objects.update(mu=0, family="mcr")
        mend()
        assert rollups() == right
    with pytest.raises(CommandError, match="no club"):
        call_command("rebuild_stats", club="nowhere")


@pytest.mark.django_db(transaction=True)
def test_two_workers_at_once_count_each_game_once(club, roster, small_steps):
    store(*(past_game(roster, f"2025-0{1 + n % 3}-01", totals=TOTALS) for n in range(8)))
    errors = []

    def work():
        try:
            rollup.drain(club)
        except Exception as error:
            errors.append(error)
        finally:
            connections.close_all()

    workers = [threading.Thread(target=work) for _worker in range(2)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert errors == []
    together = rollups()
    wipe_rollups()
    rebuild(club)
    assert rollups() == together


def test_more_games_take_a_rebuild_no_more_queries(club, roster):
    def queries_after(games):
        for _game in range(games):
            ended(club, roster[:4], win(1, 0, han=5))
        rollup.drain(club)
        with CaptureQueriesContext(connection) as queries:
            rebuild(club)
        return len(queries)

    assert queries_after(1) == queries_after(2)
