"""Every hand has an address. Its query string is what the calculator's form sends."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from rules.engine.jsontext import canonical_json


def calculator_url(
    rules: str,
    hand: str = "",
    winning_tile: str | None = None,
    evidence: Mapping[str, Any] | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> str:
    """`rules` is a ruleset's public name. A hand with no winning tile opens as one that lost."""
    query = {
        **rules_query(rules, options=options, overrides=overrides),
        "way": "losing" if hand and not winning_tile else "",
        "hand": hand,
        "hand_win": winning_tile,
        **{name: _as_sent(answer) for name, answer in (evidence or {}).items()},
    }
    given = {name: value for name, value in query.items() if value}
    return f"{reverse('rules:calculator')}?{urlencode(given, doseq=True)}"


def editor_url(rules: str, overrides: Mapping[str, Any]) -> str:
    query = urlencode(rules_query(rules, overrides=overrides))
    return f"{reverse('rules:editor:questions')}?{query}"


def rules_query(
    rules: str,
    *,
    options: Mapping[str, Any] | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> dict[str, str]:
    changes = {"options": options, "overrides": overrides}
    return {
        "rules": rules,
        **{name: canonical_json(data) for name, data in changes.items() if data},
    }


def _as_sent(answer: Any) -> Any:
    if answer is None or answer is False:
        return None
    return answer if isinstance(answer, str | list) else json.dumps(answer)
