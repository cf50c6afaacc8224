"""A sheet's games under the ruleset that was chosen for them."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.imports.reading import Notice, ReadGame, Reading, places_by
from games.services.starting import check_headcount
from players.errors import Refused
from rules.engine import Profile
from rules.engine.play.fold import close, opening_state

_SHORTFALL = 20  # Deposits left on the table and deductions: a twentieth of the points at most.


def fitted(reading: Reading, profile: Profile) -> Reading:
    """Work out the results that closing balances imply, and set aside tables of another size."""
    games, set_aside, unsettled = [], list(reading.set_aside), []
    for game in reading.games:
        if game.profile:
            games.append(game)
            continue
        try:
            check_headcount(profile, len(game.players), take_turns=True)
        except Refused as refusal:
            set_aside.append(aside(game, refusal))
            continue
        games.append(_with_results(game, profile))
        if game.final and not games[-1].results:
            unsettled.append(game)
    warnings = (*reading.warnings, *_other_totals(unsettled, profile))
    return replace(reading, games=tuple(games), set_aside=tuple(set_aside), warnings=warnings)


def aside(game: ReadGame, refusal: Refused) -> Notice:
    return Notice(code=refusal.code, message=refusal.message, line=game.line, sheet=game.sheet)


def _with_results(game: ReadGame, profile: Profile) -> ReadGame:
    if game.final is None:
        return game
    counts_from_zero = game.deal_count > 0 or sum(game.final) == 0
    opening = profile.starting_points if counts_from_zero else 0
    final = tuple(balance + opening for balance in game.final)
    if game.results or not (counts_from_zero or _adds_up(final, profile)):
        return replace(game, final=final)
    standing = close(profile, opening_state(profile, len(final))._replace(balances=final))
    sheet_breaks_ties = game.places != places_by(final)
    places = game.places if sheet_breaks_ties else tuple(standing.places)
    return replace(game, final=final, places=places, results=tuple(standing.results))


def _adds_up(balances: tuple[int, ...], profile: Profile) -> bool:
    expected = profile.starting_points * len(balances)
    lacking = expected - sum(balances)
    return lacking >= 0 and (expected == 0 or lacking * _SHORTFALL <= expected)


def _other_totals(games: list[ReadGame], profile: Profile) -> list[Notice]:
    if not games:
        return []
    first = games[0]
    message = _("The balances add up to %(total)s, but these rules start with %(expected)s.") % {
        "total": sum(first.final or ()),
        "expected": profile.starting_points * len(first.players),
    }
    outcome = ngettext(
        "%(count)d such game keeps its balances and places, and gets no results.",
        "%(count)d such games keep their balances and places, and get no results.",
        len(games),
    ) % {"count": len(games)}
    advice = _("For results, choose rules with the same starting points.")
    text = f"{message} {outcome} {advice}"
    return [Notice(code="other_total", message=text, line=first.line, sheet=first.sheet)]
