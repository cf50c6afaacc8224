import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import FunctionType
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, create_model

from ..caching import remembered
from ..notation import parse_tiles
from ..reading import Places, Reading
from ..records import Record
from ..registry import Registry
from ..spec import Spec
from ..tiles import Face, kinds_of
from ..words import _


class Hit(Record, frozen=True):
    """One occurrence of a pattern: the groups that make it, or tiles that are in no group."""

    places: Places = 0
    faces: tuple[Face, ...] = ()


# A bool for a pattern that is simply there or not, else a hit for every way in which it occurs.
Found = bool | Sequence[Hit]
Test = Callable[[Reading], Found]
Concerns = Literal["hand", "winning_tile", "nothing"]


def _read_kinds(text: object) -> int:
    if not isinstance(text, str):
        raise ValueError('Input should be tiles, such as "19m"')
    return kinds_of(parse_tiles(text))


KindsOf = Annotated[int, BeforeValidator(_read_kinds)]  # A parameter written as tiles.


@dataclass(frozen=True)
class Predicate:
    id: str
    description: str
    function: Callable[..., Found]
    concerns: Concerns  # Which tiles to show where the function answers with a plain True.
    needs: tuple[str, ...]  # The evidence that it reads.
    shapes: tuple[str, ...]  # Irregular shapes that win only while a rule scores this predicate.

    @cached_property
    def parameters(self) -> type[Spec]:
        """A model of the function's keyword-only arguments."""
        fields: dict[str, Any] = {
            name: (given.annotation, ... if given.default is given.empty else given.default)
            for name, given in inspect.signature(self.function).parameters.items()
            if given.kind is given.KEYWORD_ONLY
        }
        return create_model("Parameters", __base__=Spec, **fields) if fields else Spec

    def bind(self, params: Mapping[str, object]) -> Test:
        if not params and self.parameters is Spec:
            return self.function
        checked = self.parameters.parse(dict(params))
        given = {name: getattr(checked, name) for name in params}
        return _with_defaults(self.function, given) if given else self.function


def _with_defaults(function: Any, given: Mapping[str, object]) -> Test:
    """Like `partial`, whose calls with keywords take as long as most predicates do."""
    bound = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    bound.__kwdefaults__ = {**(function.__kwdefaults__ or {}), **given}
    return bound


PREDICATES: Registry[Predicate] = Registry("predicate", _("predicate"))

F = TypeVar("F", bound=Callable[..., Found])


def predicate(
    key: str,
    description: str,
    *,
    concerns: Concerns = "hand",
    needs: tuple[str, ...] = (),
    shapes: tuple[str, ...] = (),
) -> Callable[[F], F]:
    def register(function: F) -> F:
        PREDICATES.add(key, Predicate(key, description, function, concerns, needs, shapes))
        return function

    return register


@remembered(1024)
def each_place(places: Places) -> tuple[Hit, ...]:
    """A hit for each of these groups."""
    return tuple(Hit(1 << place) for place in range(places.bit_length()) if places >> place & 1)


@lru_cache(maxsize=1024)
def each_face(*faces: Face) -> tuple[Hit, ...]:
    """A hit for each of these tiles."""
    return tuple(Hit(faces=(face,)) for face in faces)
