"""An entry's result in the table's words, for its preview and once it is stored."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from rules.engine import Runtime, Score
from rules.engine.claims.check import ADDED
from rules.engine.play.entries import Entry
from rules.engine.progression import EntryResult, GameState, ScoredHand
from rules.engine.seats import WIND_NAMES
from rules.engine.settlement.netting import net
from rules.templatetags.figures import points
from rules.templatetags.scores import score_figures
from rules.words import amount_in_words, in_words, translated


class ResultSummary(NamedTuple):
    result: EntryResult
    headline: str
    worth: str
    changes: Sequence[tuple[str, int]]  # Each player's name, and what they gain or lose.
    hands: Sequence[tuple[str, Score]]
    added: Sequence[str]  # The names of the rules that the ticks implied.


def summarise(
    entry: Entry | None,
    result: EntryResult,
    runtime: Runtime,
    names: Sequence[str],
    shown: Sequence[int],
) -> ResultSummary:
    """`names` are by number. The players `shown` are listed even if their points stay.

    Hands that wait for their winner are no entry yet, and have no headline.
    """
    changes = net(result.transfers)
    waiting = [number for number in range(len(names)) if number not in shown and changes[number]]
    return ResultSummary(
        result,
        in_words(entry.headline(result, runtime), runtime, names) if entry else "",
        " + ".join(worth_of(win, result, runtime) for win in result.wins) or _deduction(result),
        [(names[number], changes[number]) for number in (*shown, *waiting)],
        [(names[hand.player], hand.score) for hand in (*result.wins, *result.others)],
        [
            translated(line.name, runtime.profile.family)
            for win in result.wins
            for line in win.score.lines
            if line.note and line.note.code == ADDED.code
        ],
    )


def round_name(state: GameState, runtime: Runtime) -> str:
    """Such as "East 2". Empty where the rules have no rounds, and once they are over."""
    if state.finished or "round_wind" not in runtime.facts:
        return ""
    wind = in_words(WIND_NAMES[state.round_wind], runtime)
    return _("%(wind)s %(turn)d") % {"wind": wind, "turn": state.dealer_chair + 1}


def worth_of(win: ScoredHand, result: EntryResult, runtime: Runtime) -> str:
    """Faan and tai are not what is paid, so the points come first."""
    score = win.score
    value = amount_in_words(score.value, score.unit, runtime)
    if score.unit == "points":
        parts = [score_figures(score, runtime), value]
    else:
        paid = sum(one.amount for one in result.transfers if one.payee == win.player)
        in_points = runtime.profile.settlement.money == "points"
        gain = amount_in_words(paid, "points", runtime) if in_points else points(paid, runtime)
        parts = [gain, in_words(score.title, runtime), value]
    return " · ".join(filter(None, parts))


def _deduction(result: EntryResult) -> str:
    """A chombo that moves no points at the table."""
    words = _("%(points)s points come off the result")
    return words % {"points": intcomma(result.deferred)} if result.deferred else ""
