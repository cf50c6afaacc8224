"""The ways, other than a win, in which a deal can end: what forms are made from."""

from collections.abc import Sequence
from typing import NamedTuple

from ..controls import Players, Question
from ..runtime import Runtime
from ..words import _

_OFFENDER = Question("player", _("Who?"), Players(several=False))
_DEPOSITS = Question("riichi", _("Who declared riichi?"), Players())


class Outcome(NamedTuple):
    """Each question's ID is a field of the entry."""

    outcome: str
    reason: str | None
    label: str
    questions: Sequence[Question]


def deposit_questions(runtime: Runtime) -> Sequence[Question]:
    return (_DEPOSITS,) if runtime.profile.settlement.deposit else ()


def other_outcomes(runtime: Runtime) -> list[Outcome]:
    settlement, deposits = runtime.profile.settlement, deposit_questions(runtime)
    return [
        Outcome("draw", None, _("Draw"), (*settlement.draw_questions(runtime.profile), *deposits)),
        *(Outcome("abort", why, label, deposits) for why, label in settlement.aborts().items()),
        *(
            Outcome("penalty", reason, name, (_OFFENDER, *penalty.questions()))
            for reason, (name, penalty) in runtime.penalties.items()
        ),
    ]
