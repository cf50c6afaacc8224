"""The steps that the loader, curators and clubs share. The caller checks the right."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.db.models import F, Max
from django.utils import timezone
from django.utils.translation import gettext as _

from players.bulk import insert_rows
from players.errors import Conflict, Refused
from players.names import is_storable
from rules.engine import Profile, read_json
from rules.engine.profiles import Binding
from rules.models import GrammarConfig, ProfileSnapshot, RuleBinding, Ruleset, RulesetVersion
from rules.models.columns import to_columns


def store_draft(ruleset: Ruleset, profile: Profile, **columns: Any) -> RulesetVersion:
    """A new draft with the whole profile in rows of its own."""
    draft = ruleset.versions.create(**to_columns(RulesetVersion, profile), **columns)
    config = GrammarConfig.for_grammar(profile.grammar)
    config.objects.create(version=draft, **to_columns(config, profile.config))
    _store_bindings(draft, profile.rules)
    return draft


def _store_bindings(draft: RulesetVersion, rules: Sequence[Binding]) -> None:
    """`bulk_create` refuses child models, so the parents' rows go in first, and theirs follow."""
    model = RuleBinding.for_grammar(draft.grammar)
    kind = ContentType.objects.get_for_model(model)
    shared = {"version_id": draft.pk, "polymorphic_ctype_id": kind.pk}
    rows = [
        to_columns(model, rule) | shared | {"position": position}
        for position, rule in enumerate(rules, start=1)
    ]
    insert_rows(RuleBinding, rows)
    keys = draft.bindings.order_by("position").values_list("pk", flat=True)
    for row, key in zip(rows, keys, strict=True):
        row[model._meta.pk.attname] = key
    insert_rows(model, rows)


def freeze(draft: RulesetVersion, profile: Profile, *, number: int | None = None) -> None:
    """Make the draft a version for good: the next one, unless a number is given."""
    if number is None:
        siblings = draft.ruleset.versions.filter(is_local=draft.is_local)
        number = siblings.aggregate(last=Max("number", default=0))["last"] + 1
    draft.number, draft.seats = number, profile.seats
    draft.snapshot = ProfileSnapshot.objects.of(profile)
    draft.frozen_at = timezone.now()
    draft.save()


def next_revision(ruleset: Ruleset, seen: int | None = None) -> None:
    """Count a change, and queue other changes to the ruleset until the transaction ends.

    Refused if the editor started from the revision `seen`, and there has been another since.
    """
    row = Ruleset.objects.filter(pk=ruleset.pk)
    if not (row if seen is None else row.filter(revision=seen)).update(revision=F("revision") + 1):
        raise Conflict(
            "edited-meanwhile",
            _("Someone else has changed these rules meanwhile. Look at their changes first."),
        )
    ruleset.refresh_from_db(fields=["revision"])


def storable(data: Mapping[str, Any]) -> dict[str, Any]:
    """A copy that both databases can hold, within the limits of a request."""
    copy = read_json(json.dumps(data).encode())
    if not isinstance(copy, dict) or not all(map(is_storable, _texts_in(copy))):
        raise Refused("invalid-text", _("Rules cannot contain control characters."))
    return copy


def _texts_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for item in data.items() if isinstance(data, dict) else data:
            yield from _texts_in(item)
