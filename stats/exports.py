"""Standings, a player's statistics and a club's games, as sheets."""

from collections.abc import Iterator, Sequence

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import F, Max
from django.utils.translation import gettext as _

from games.models import Game, Participant
from games.sheets import Sheet
from rules.words import translated
from stats.careers import Career
from stats.figures import Measure
from stats.rivals import rivalries
from stats.scope import Scope
from stats.standings import ORDERS, Standings

_GAMES_AT_ONCE = 500


def standings_sheet(table: Standings) -> Sheet:
    header = [_("Rank"), _("Player"), *ORDERS.values(), _("Deals")]
    rows = (
        [row.rank, row.player.name, *(getattr(row, name) for name in ORDERS), row.deals]
        for row in table.rows
    )
    return Sheet(_("Standings"), header, rows)


def career_sheets(career: Career) -> list[Sheet]:
    patterns = [
        [record.name, pattern.name, pattern.hands, pattern.first and pattern.first.night]
        for record in career.rulesets
        for pattern in (*record.patterns, *record.patterns_to_make)
    ]
    rivals = [[rival.name, *figures] for rival, *figures in rivalries(career.scope, career.player)]
    return [
        Sheet(
            _("Figures"),
            [_("Ruleset"), _("Figure"), _("Value"), _("Rests on"), _("Meaning")],
            list(_figure_rows(career)),
        ),
        Sheet(
            _("First seats"),
            [_("First seat"), _("Games"), _("Games won"), _("Mean place")],
            [seat[1:] for seat in career.seats],
        ),
        Sheet(_("Patterns"), [_("Ruleset"), _("Pattern"), _("Hands"), _("First time")], patterns),
        Sheet(
            _("Head to head"),
            [_("Player"), _("Games"), _("Ahead"), _("Behind"), _("Won from"), _("Dealt in to")],
            rivals,
        ),
    ]


def _figure_rows(career: Career) -> Iterator[Sequence[object]]:
    def row(name: str, measure: Measure) -> list[object]:
        return [name, measure.figure.label, measure.value, measure.rests_on, measure.figure.meaning]

    every = career.only_ruleset.name if career.only_ruleset else _("All")
    yield from (row(every, measure) for measure in career.measures)
    yield every, _("Last played"), career.last_played
    yield every, _("Last won"), career.last_won
    for place in career.places:
        yield every, _("%(place)s places") % {"place": ordinal(place.place)}, place.games
    if career.streaks:
        yield every, _("Most games won in a row"), career.streaks.longest_winning
        yield every, _("Most games in a row without last place"), career.streaks.longest_never_last
    for rating in career.ratings:
        yield rating.name, _("Rating"), rating.rating
    for record in career.rulesets:
        if not career.only_ruleset:
            yield from (row(record.name, measure) for measure in record.measures)
        if hand := record.best_hand:
            yield record.name, _("Best hand"), hand.value, hand.moment.night, hand.tiles


def games_sheet(scope: Scope) -> Sheet:
    """A row for each game that counts, the earliest first, with its players in their seats."""
    games = Game.objects.counted().filter(club=scope.club)
    if not scope.span.is_all_time:
        games = games.filter(night__range=scope.span)
    if scope.family:
        games = games.filter(ruleset_version__ruleset__family=scope.family)
    if scope.ruleset:
        games = games.filter(ruleset_version__ruleset__slug=scope.ruleset)
    last = Participant.objects.filter(game__in=games).aggregate(last=Max("number"))["last"]
    seats = 4 if last is None else last + 1
    header = [_("Date"), _("Ruleset"), _("Table"), _("Deals")]
    for number in range(1, seats + 1):
        names = _("Player"), _("Score"), _("Result"), _("Place")
        header += [f"{name} {number}" for name in names]
    in_order = games.with_players().order_by(F("night").asc(nulls_first=True), "started_at", "pk")
    rows = (_game_row(game, seats) for game in in_order.iterator(_GAMES_AT_ONCE))
    return Sheet(_("Games"), [*header, _("Substitutes"), _("Note")], rows)


def _game_row(game: Game, seats: int) -> list[object]:
    participants = game.participants.all()
    starters = [one for one in participants if not one.is_substitute]
    ruleset = translated(game.ruleset_version.ruleset.name)
    row: list[object] = [game.night, ruleset, game.title, game.deal_count or None]
    for one in starters:
        row += [one.name, one.final, one.result, one.place]
    row += [None] * 4 * (seats - len(starters))
    return [*row, ", ".join(one.name for one in participants if one.is_substitute), game.note]
