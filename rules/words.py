"""What the engine says, in the reader's language and in the ruleset's own terms."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.forms import BaseForm
from django.utils.translation import get_language

from rules.engine import RuleError, Runtime
from rules.engine.profiles import Binding
from rules.engine.results import UNITS
from rules.engine.settlement.base import times_the_stake
from rules.engine.tiles import FACES
from rules.engine.words import Message, Who, plural, say
from rules.figures import shown
from rules.pictures import tile_name
from rules.wording import RulesetWording, look_up

Sayable = str | Message | RuleError | None

_FIELD_OF = {"winning_tile": "hand"}  # One picker holds both.
_FIRST_NAME_MARK = 0xF0000  # Private-use characters, one for each player.
_COUNTED_UNITS = {
    "points": plural("point", "points", "value"),
    "doubles": plural("double", "doubles", "value"),
}


def translated(text: str, family: str = "") -> str:
    """For a name, which is in the ruleset's own terms already.

    A rule's name needs its `family`, since each has its own usual word for "All Pungs".
    """
    return look_up(text, family, get_language()) if text else ""


def in_words(said: Sayable, runtime: Runtime | None = None, names: Sequence[str] = ()) -> str:
    """`names` are the players', by number. They go in last, so that nothing translates them."""
    if not said:
        return ""
    if isinstance(said, RuleError):
        said = _with_tile_named(said.message)
    if names and isinstance(said, Message):
        text = in_words(_with_name_marks(said, len(names)), runtime)
        return text.translate(dict(enumerate(names, _FIRST_NAME_MARK)))
    return _worded(said, _wording_of(runtime))


def _wording_of(runtime: Runtime | None) -> RulesetWording:
    return RulesetWording(runtime.profile.family, runtime.terms) if runtime else RulesetWording()


def _with_name_marks(value: Any, players: int) -> Any:
    if isinstance(value, Message):
        params = {name: _with_name_marks(param, players) for name, param in value.params.items()}
        return value.with_params(**params)
    if isinstance(value, list):
        return [_with_name_marks(item, players) for item in value]
    if isinstance(value, Who) and isinstance(value.number, int) and value.number < players:
        return chr(_FIRST_NAME_MARK + value.number)
    return value


def in_family_words(said: str | Message | None, family: str) -> str:
    """For where the family is known, but not the ruleset's own terms."""
    return _worded(said, RulesetWording(family))


def _worded(said: str | Message | None, wording: RulesetWording) -> str:
    if isinstance(said, Message):
        message: Message = _with_figures(said)
        return message.render(wording)
    return wording.text(said) if said else ""


class _Figure(int):
    """A number in a message. `{amount:,}` is grouped as the reader's language does it."""

    def __format__(self, spec: str) -> str:
        return shown(int(self)) if spec == "," else format(int(self), spec).replace("-", "−")

    def __str__(self) -> str:
        return format(self)


def _with_figures(value: Any) -> Any:
    if isinstance(value, Message):
        params = {name: _with_figures(param) for name, param in value.params.items()}
        return value.with_params(**params)
    if isinstance(value, list | tuple):
        return [_with_figures(item) for item in value]
    return _Figure(value) if type(value) is int else value


def _with_tile_named(message: Message) -> Message:
    """Whoever picked a tile from the pictures does not know its notation."""
    code = message.params.get("tile")
    if not isinstance(code, str) or code not in FACES:
        return message
    return message.with_params(tile=f"{code} ({tile_name(code)})")


def unit_in_words(unit: str, value: int, runtime: Runtime | None = None) -> str:
    if unit in _COUNTED_UNITS:
        return in_words(say(_COUNTED_UNITS[unit], value=value), runtime)
    return in_words(UNITS.get(unit, unit), runtime)


def amount_in_words(value: int, unit: str, runtime: Runtime | None = None) -> str:
    return f"{shown(value)} {unit_in_words(unit, value, runtime)}".strip()


def worth_in_words(rule: Binding, runtime: Runtime) -> str:
    """What a rule scores, a bonus pays or a penalty costs. Empty for any other kind."""
    if rule.penalty:
        sentences = rule.penalty.explain()
        if (stake := runtime.profile.settlement.scale) != 1:
            sentences.append(times_the_stake(stake))
        return " ".join(in_words(sentence, runtime) for sentence in sentences)
    return in_words(runtime.worth(rule), runtime)


@contextmanager
def rule_errors_shown_on(*forms: BaseForm, runtime: Runtime | None = None) -> Iterator[None]:
    """Put a RuleError beside its field, and carry on after the block."""
    try:
        yield
    except RuleError as error:
        show_rule_error(error, *forms, runtime=runtime)


def show_rule_error(
    error: RuleError, *forms: BaseForm, runtime: Runtime | None = None, names: Sequence[str] = ()
) -> None:
    """Of these bound forms, the one whose `path` fits the error best takes it; else the first.

    A form's `path` is the part of a request that it fills, such as "evidence" or "others.west".
    """
    at_fault = f".{error.field}."
    places: list[tuple[int, bool, BaseForm, str | None]] = []
    for form in forms:
        path = getattr(form, "path", "")
        _before, found, rest = at_fault.partition(f".{path}." if path else ".")
        if found:
            steps = (
                step if step in form.fields else _FIELD_OF.get(step) for step in rest.split(".")
            )
            name = next((step for step in steps if step in form.fields), None)
            places.append((len(path), name is not None, form, name))
    *_fit, form, name = max(places, key=lambda place: place[:2], default=(0, False, forms[0], None))
    form.add_error(name, in_words(error, runtime, names))
