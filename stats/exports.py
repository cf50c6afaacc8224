"""Standings, a player's statistics and a club's games, as sheets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import F, Max, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from games.labels import label_in_words
from games.models import Game, Participant
from games.sheets import Sheet
from players.models import Club, Season
from rules.words import translated
from stats.careers import Career
from stats.figures import Measure
from stats.rivals import rivalries
from stats.scope import Scope
from stats.standings import ORDERS, Standings, order_label

_GAMES_AT_ONCE = 500
_PERSON = (
    *("game", "player", "typed_name", "is_substitute"),
    *("final", "place", "result_numerator", "result_denominator"),
)


def standings_sheet(table: Standings, season: Season | None) -> Sheet:
    columns = {name: str(label) for name, label in ORDERS.items()} | {"deals": _("Deals")}
    if season and season.takes_best:
        columns["best"] = order_label("best", season)
    header = [_("Rank"), _("Player"), *columns.values()]
    rows = (
        [row.rank, row.player.name, *(getattr(row, name) for name in columns)] for row in table.rows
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
    in_order = games.order_by(F("night").asc(nulls_first=True), "started_at", "pk")
    rows = _game_rows(scope.club, in_order, seats)
    return Sheet(_("Games"), [*header, _("Substitutes"), _("Note")], rows)


def _game_rows(club: Club, games: QuerySet[Game], seats: int) -> Iterator[list[object]]:
    """From bare values, since making models of them would take several times as long."""
    names = dict(club.players.values_list("pk", Coalesce("merged_into__name", "name")))
    ruleset_name = cache(translated)
    columns = ("pk", "night", "ruleset_version__ruleset__name", "label", "deal_count", "note")
    found = games.values_list(*columns).iterator(_GAMES_AT_ONCE)
    while batch := list(islice(found, _GAMES_AT_ONCE)):
        starters: dict[int, list[object]] = defaultdict(list)
        substitutes = defaultdict(list)
        people = Participant.objects.filter(game__in=[game[0] for game in batch])
        for game, player, typed_name, is_substitute, *figures in people.values_list(*_PERSON):
            name = names.get(player, typed_name)
            if is_substitute:
                substitutes[game].append(name)
                continue
            final, place, result, denominator = figures
            if result is not None and denominator != 1:
                result = Fraction(result, denominator)
            starters[game] += [name, final, result, place]
        for key, night, ruleset, label, deals, note in batch:
            row = [night, ruleset_name(ruleset), label and label_in_words(label), deals or None]
            empty_seats = [None] * (4 * seats - len(starters[key]))
            yield [*row, *starters[key], *empty_seats, ", ".join(substitutes[key]), note]
