"""How one profile differs from another, and the resolution of the two into one."""

from collections.abc import Mapping
from typing import Any

from ..errors import RuleError, located
from ..options import RULE_VALUES, Draft
from ..spec import Id, Many, Spec
from ..words import _
from .profile import GRAMMARS, Profile

HOUSE_PREFIX = "house-"


class Overrides(Spec):
    """Applied in this order, except that `rule_values` follows `rules` and so wins over all."""

    settings: dict[str, Any] = {}  # By path, such as "tile_set.without". For curators.
    card: dict[str, Any] | None = None
    added: Many[dict[str, Any]] = ()
    removed: Many[Id] = ()
    options: dict[str, Any] = {}
    rules: dict[str, dict[str, Any]] = {}  # New values for a rule's fields, by its ID.
    order: Many[Id] = ()  # These rules take the places that they hold among them in this order.

    def check_as_house_rules(self, base: Profile) -> None:
        """A club's rules keep to options and rule edits, and cannot clash with a later base."""
        if self.settings or self.removed:
            raise RuleError("not-customisable", _("House rules cannot change the table itself."))
        for key in self.options:
            with located("options"):
                if not base.option(key).customisable:
                    raise RuleError("not-customisable", _("A club cannot change this."), field=key)
        for rule in self.added:
            if not str(rule.get("id")).startswith(HOUSE_PREFIX):
                template = _("The ID of an added rule must begin with {prefix}.")
                raise RuleError("bad-rule", template, field="added", prefix=HOUSE_PREFIX)


def resolve(base: Profile, overrides: Overrides) -> Profile:
    draft = base.draft()
    with located("settings"):
        for path, value in overrides.settings.items():
            draft.set(path, value)
    if overrides.card is not None:
        _use_card(draft, overrides.card)
    _add_and_remove(draft, overrides)
    if overrides.settings or overrides.added or overrides.removed:
        draft = _finish(draft).draft()  # They decide which options there are, and what those reach.

    options = {key: value for key, value in overrides.options.items() if key != RULE_VALUES}
    _set_options(draft, options)
    with located("rules"):
        for key, fields in overrides.rules.items():
            draft.rule(key).update(fields, id=key)
    if RULE_VALUES in overrides.options:
        _set_options(draft, {RULE_VALUES: overrides.options[RULE_VALUES]})
    with located("order"):
        draft.reorder(overrides.order)
    profile = _finish(draft)
    _check_conflicts(profile)
    return profile


def _finish(draft: Draft) -> Profile:
    return Profile.parse(draft.to_json())


def _use_card(draft: Draft, card: Mapping[str, Any]) -> None:
    if "card" not in GRAMMARS[draft.base.grammar].config.model_fields:
        raise RuleError("incompatible-option", _("These rules use no card."), field="card")
    draft.set("config.card", card)


def _add_and_remove(draft: Draft, overrides: Overrides) -> None:
    binding = GRAMMARS[draft.base.grammar].binding
    for place, rule in enumerate(overrides.added):
        with located("added", place):
            draft.add_rule(binding.parse(rule).model_dump(mode="json", by_alias=True))
    with located("removed"):
        for key in overrides.removed:
            draft.remove_rule(key)


def _set_options(draft: Draft, options: Mapping[str, object]) -> None:
    with located("options"):
        for key in options:
            draft.base.option(key)
        # In the profile's order, so that the order in which they were given never matters.
        for key, option in draft.base.options.items():
            if key in options:
                with located(key):
                    option.lens.write(draft, option.control.clean(options[key]))


def _check_conflicts(profile: Profile) -> None:
    for option in profile.options.values():
        for conflict in option.conflicts:
            values = profile.option_values
            if (values[option.id], values.get(conflict.other)) == (conflict.value, conflict.with_):
                raise RuleError("conflicting-options", conflict.why, field=f"options.{option.id}")
