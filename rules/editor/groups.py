"""The groups of a hand of the table's own, each a small form."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from rules.engine import RuleError, Runtime
from rules.engine.patterns import PART_QUESTIONS, Part
from rules.engine.patterns.parts import ALL_NUMBERS, FORMS, HONOURS, SUITS
from rules.forms import QuestionsForm
from rules.words import in_words


class GroupForm(QuestionsForm):
    def __init__(
        self, number: int, runtime: Runtime, data: QueryDict | None, part: Mapping[str, Any]
    ) -> None:
        answers = {**part, "numbers": list(part.get("numbers", ALL_NUMBERS))}
        required = ("form", "count", "suit", "shared_number")
        super().__init__(
            PART_QUESTIONS, runtime, data, answers=answers, required=required, prefix=f"g{number}"
        )
        self.number, self._given = number, part
        for name in ("form", "suit"):
            widget = self.fields[name].widget
            widget.choices = [choice for choice in widget.choices if choice[0]]

    @cached_property
    def part(self) -> Part | None:
        """None if the form has errors, which this may add."""
        if not self.is_bound:
            return Part.parse(dict(self._given))
        if not self.is_valid():
            return None
        answers = self.answers()
        numbers, given = "".join(answers["numbers"]), self._given.get("numbers", "")
        if not numbers:
            answers["suit"] = None
        # Ticks cannot say that a number comes twice, as an imported hand may.
        answers["numbers"] = given if numbers and set(given) == set(numbers) else numbers
        try:
            return Part.parse(answers | {"numbers": answers["numbers"] or ALL_NUMBERS})
        except RuleError as error:
            self.add_error("suit", in_words(error, self.runtime))
            return None

    def summary(self) -> str:
        if (part := self.part) is None:
            return _("Needs mending")
        tiles = [in_words(HONOURS[honour], self.runtime) for honour in part.honours]
        if part.suit:
            numbers = "" if part.numbers == ALL_NUMBERS else f" ({', '.join(part.numbers)})"
            tiles.insert(0, in_words(SUITS[part.suit], self.runtime) + numbers)
        return f"{part.count} × {in_words(FORMS[part.form], self.runtime)}: {', '.join(tiles)}"


class Groups(forms.Form):
    """`group` lists the numbers of those on the page. Choosing a `new_group` adds one."""

    def __init__(
        self, runtime: Runtime, data: QueryDict | None, parts: Sequence[Mapping[str, Any]] | None
    ) -> None:
        super().__init__()
        self.size = runtime.scorer.size
        if parts is None:
            pungs = {"form": "pung", "count": self.size // 3, "suit": "any"}
            parts = [pungs, {"form": "pair", "suit": "any"}]
        given, numbers = dict(enumerate(parts)), list(range(len(parts)))
        if data is not None:
            numbers = [n for n in range(100) if str(n) in data.getlist("group")][: self.size]
        self.groups = [
            GroupForm(number, runtime, data, given.get(number, {}))
            for number in numbers
            if data is None or str(number) not in data.getlist("remove")
        ]
        self.added: GroupForm | None = None
        if data is not None and data.get("new_group") in FORMS and len(self.groups) < self.size:
            form = data["new_group"]
            part = {"form": form, "suit": "a" if form == "exactly" else "any"}
            number = next(n for n in range(len(parts), 200) if n not in numbers)
            self.added = GroupForm(number, runtime, None, part)
            self.groups.append(self.added)
        choices = [(key, in_words(label, runtime)) for key, label in FORMS.items()]
        self.fields["new_group"] = forms.ChoiceField(
            label=_("Add a group"), choices=[("", _("Choose…")), *choices], required=False
        )

    @property
    def tiles(self) -> int:
        return sum(group.part.size for group in self.groups if group.part)

    def parts(self) -> list[dict[str, Any]] | None:
        """None unless they make a whole hand."""
        parts = [group.part.to_json() for group in self.groups if group.part]
        return parts if len(parts) == len(self.groups) and self.tiles == self.size else None
