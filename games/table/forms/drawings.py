"""Parts of the form that are the same at every table with these rules, and slow to draw."""

from collections.abc import Callable, Hashable

from django.utils.translation import get_language

from rules.engine import Runtime
from rules.engine.caching import cached_by_weight


def _key(runtime: Runtime, varies_with: Hashable, draw: object) -> Hashable:
    return runtime.profile.fingerprint, get_language(), varies_with


@cached_by_weight(megabytes=8, weight=lambda drawn: 2 * len(drawn), key=_key)
def drawn_once(runtime: Runtime, varies_with: Hashable, draw: Callable[[], str]) -> str:
    """`varies_with` is all that `draw` reads besides the rules and the language."""
    return draw()
