from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from players.access import Actor
from rules.calculator.choosing import chosen_version, name_among, ruleset_choices
from rules.models import RulesetVersion


class ComparisonForm(forms.Form):
    """`versions` holds whichever of the two have been chosen, and can be read."""

    def __init__(self, query: QueryDict, actor: Actor, offered: list[RulesetVersion]) -> None:
        data = query.copy()
        super().__init__(data)
        self.versions: dict[str, RulesetVersion] = {}
        problems = {}
        sides = {"left": _("This ruleset"), "right": _("Beside")}
        for side in filter(query.get, sides):
            try:
                self.versions[side] = chosen_version(query.get(side, ""), offered, actor)
                data[side] = name_among(self.versions[side], offered)
            except forms.ValidationError as problem:
                problems[side] = problem
        choices = [("", _("Choose…")), *ruleset_choices(offered, *self.versions.values())]
        for side, label in sides.items():
            widget = forms.Select(choices=choices)
            self.fields[side] = forms.Field(label=label, required=False, widget=widget)
        for side, message in problems.items():
            self.add_error(side, message)
