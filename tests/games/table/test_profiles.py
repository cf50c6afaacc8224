"""Every outcome of every shipped ruleset goes in through the page's own fields."""

import pytest

from games.log import read_log
from games.table.forms import EntryForm, entry_context
from games.table.forms.outcomes import key_of
from games.table.forms.prefill import form_data
from rules import engine
from rules.engine.play.deals import settle
from rules.engine.play.entries import outcomes_of, parse_entry
from tests.games.support import game_of
from tests.games.table.support import Phone, a_win

SLUGS = sorted({name.partition("@")[0] for name in engine.shipped_names()})


def usual_answer(question):
    if question.control.kind == "players":
        return [1] if question.control.several else 1 if question.id == "player" else 2
    return (question.control.usual or [max(question.control.least, 30)])[0]


def plain_example(game):
    """The tiles of some rule's example that win with no further evidence, and their value."""
    slug = game.ruleset_version.public_name
    for rule in game.ruleset_version.profile.rules:
        if (example := rule.example) and example.winning_tile and not example.options:
            evidence = {"seat_wind": "south", "discarder": "east"}
            tiles = {"hand": example.hand, "winning_tile": example.winning_tile}
            score = engine.score({"profile": slug, **tiles, "evidence": evidence}).score
            if score.legal:
                return example, score.value
    raise AssertionError(f"{slug} has no plain example.")


def others_by_value(runtime, winner):
    players = range(runtime.profile.seats) if runtime.scorer.scores_losers else ()
    return {f"o{player}v-value": 4 * player for player in players if player != winner}


def others_by_ticks(runtime):
    players = (1, 2, 3) if runtime.scorer.scores_losers else ()
    answers = {"-way": "patterns", "p-rule-minor-kong": 1}
    return {f"o{player}{name}": said for player in players for name, said in answers.items()}


@pytest.mark.django_db
@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.sqlite_only
def test_every_outcome_goes_in_through_the_forms(slug):
    game = game_of(slug)
    runtime, phone = game.runtime, Phone(game)

    def stored(answers):
        nonlocal game, phone
        state = read_log(game).state
        if state.finished or state.open_deal.out or state.open_deal.barred:
            game = game_of(slug)
            phone = Phone(game)
        assert phone.save(answers) == "stored", phone.response.context["form"].problem
        log = read_log(game)
        state, deal = log.history.states[-2], log.entries[-1]
        # An edit that changes nothing must score the same.
        context = entry_context(log, len(log.entries) - 1)
        again = EntryForm(context, form_data(deal.parsed, context))
        assert again.is_valid(), again.problem or again.prompt
        assert settle(runtime, state, parse_entry(again.entry)).to_json() == deal.result
        return deal.scored

    example, value = plain_example(game)
    tiles = {"w0-way": "tiles", "w0t-hand": example.hand, "w0t-hand_win": example.winning_tile}
    won = stored({**a_win(1, 0), **tiles, **others_by_value(runtime, 1)})
    assert (won.winners, won.wins[0].score.value) == ([1], value)

    asked = runtime.scorer.claim_questions[0]
    figures = {asked.id: usual_answer(asked)} | ({"fu": 30} if asked.id == "han" else {})
    won = stored({**a_win(2, **figures), **others_by_value(runtime, 2)})
    assert (won.winners, won.wins[0].discarder) == ([2], None)

    if runtime.scorer.tick_lists(won=True):
        ticks = {"w0p-rule-minor-pung": 2, "w0p-rule-major-pung:concealed": 1}
        ticks |= {"w0p-rule-dragon-set": 1, "w0p-rule-half-flush": 1}
        won = stored({**a_win(0, 1), "w0-way": "patterns", **ticks, **others_by_ticks(runtime)})
        going_out = runtime.profile.rule("mahjong").points
        assert won.wins[0].score.value == (2 + 2 + 8 + going_out) * 4
        assert [other.score.value for other in won.others] in ([8, 8, 8], [])
    elif runtime.scorer.tickable():
        flush = next(r.id for r in runtime.scorer.bindings if r.predicate == "full-flush")
        ticks = {f"w0p-rule-{flush}": 1, "w0p-open": "true", "w0p-rule-any-flower": 1}
        ticks |= {"w0p-rule-face": 2}
        ticks = {name: said for name, said in ticks.items() if name in phone.form.held}
        won = stored({**a_win(0, 1), "w0-way": "patterns", **ticks})
        assert flush in [line.rule for line in won.wins[0].score.lines]

    for reason, (_name, bonus) in runtime.bonuses.items():
        kind = reason if bonus.feeder == "never" else f"{reason}:2"
        answers = {"bonus-player": 1, "bonus-kind": kind}
        answers |= {"bonus-doubled": "on"} if bonus.doubled else {}
        answers |= {"bonus-count": 3} if bonus.counted else {}
        result = stored({"outcome": "bonus", **answers})
        times = (2 if bonus.doubled else 1) * (3 if bonus.counted else 1)
        payers = 1 if bonus.feeder == "always" else runtime.profile.seats - 1
        assert sum(paid.amount for paid in result.transfers) == bonus.value * times * payers

    for outcome in outcomes_of(runtime):
        if outcome.outcome in ("transfer", "bonus"):
            continue
        key = key_of(outcome.outcome, outcome.reason)
        answers = {f"{key}-{asked.id}": usual_answer(asked) for asked in outcome.questions}
        if declared := answers.pop(f"{key}-riichi", None):
            answers["riichi"] = declared
        result = stored({"outcome": key, **answers})
        assert (result.outcome, result.reason) == (outcome.outcome, outcome.reason)

    moved = {"transfer-from": 0, "transfer-to": 2, "transfer-amount": 7, "note": "Tea"}
    adjusted = stored({"outcome": "transfer", **moved})
    assert adjusted.transfers == [engine.Transfer(0, 2, 7, "adjustment")]


def test_there_are_twenty_four():
    assert len(SLUGS) == 24


@pytest.mark.django_db
def test_a_plain_filipino_win_needs_no_tick_and_the_board_counts_rounds():
    phone = Phone(game := game_of("filipino"))
    assert "Round 1 of 4" in phone.html
    assert phone.save({**a_win(1, 0), "w0-way": "patterns"}) == "stored"
    assert read_log(game).state.balances == (-8, 16, -4, -4)
