"""Form fields for the JSON columns, with their choices and help taken from the registries."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, get_args, get_origin

from django import forms
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from pydantic.fields import FieldInfo

from players.errors import Refused
from rules.engine import RuleError
from rules.engine.spec import Spec, Strategies
from rules.services.storage import storable
from rules.words import in_words, translated

_ONE_LINE = 80
_MOST_CHECKBOXES = 12


class JsonBox(forms.Textarea):
    """As tall as its text, within reason."""

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        rows = min(str(value or "").count("\n") + 1, 20)
        code = {"rows": rows, "class": "json", "spellcheck": "false"}
        return super().get_context(name, value, {**(attrs or {}), **code})


class JsonField(forms.JSONField):
    """Left empty, it gives `empty`."""

    widget = JsonBox

    def __init__(self, *, empty: Any, **kwargs: Any) -> None:
        self.empty = empty
        super().__init__(**kwargs | {"required": False})

    def to_python(self, value: Any) -> Any:
        try:
            data = super().to_python((value or "").strip())
            return self.empty if data is None else storable({"data": data})["data"]
        except RuleError as error:
            raise forms.ValidationError(in_words(error)) from None
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, forms.fields.InvalidJSONInput):
            return value
        if value == self.empty:
            return ""
        text = json.dumps(value, ensure_ascii=False)
        return text if len(text) <= _ONE_LINE else json.dumps(value, ensure_ascii=False, indent=2)

    def bound_data(self, data: Any, initial: Any) -> Any:
        """What was typed comes back as it was typed."""
        return forms.fields.InvalidJSONInput(data or "")


class LinesField(forms.CharField):
    """A list of texts, one a line."""

    widget = forms.Textarea({"rows": 3, "class": "vLargeTextField"})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), (data or "").replace("\r", ""))


class IdsField(forms.MultipleChoiceField):
    """Those that were chosen before keep their order, since order is part of a fingerprint."""

    def __init__(self, labels: Mapping[str, str], present: Sequence[str], **kwargs: Any) -> None:
        self.present = present
        choices = id_choices(labels, present)
        widget: forms.Widget = forms.CheckboxSelectMultiple()
        if len(choices) > _MOST_CHECKBOXES:
            widget = FilteredSelectMultiple(kwargs["label"], is_stacked=False)
        kwargs["required"] = False
        super().__init__(choices=choices, widget=widget, **kwargs)

    def clean(self, value: Any) -> list[str]:
        chosen = super().clean(value)
        return list(dict.fromkeys(key for key in (*self.present, *chosen) if key in chosen))


def id_choices(labels: Mapping[str, str], present: Iterable[str]) -> list[tuple[str, str]]:
    """What is there now stays on offer, so that opening a form never changes a value."""
    labels = {key: "" for key in present if key} | dict(labels)
    return [(key, f"{key}: {label}" if label else key) for key, label in sorted(labels.items())]


class StrategyWidget(forms.MultiWidget):
    def decompress(self, value: Any) -> list[str]:
        parameters = dict(value or {})
        key = parameters.pop("id", "")
        return [key, JsonField(empty={}).prepare_value(parameters)]


class StrategyField(forms.MultiValueField):
    """One of a registry's strategies, and its parameters as JSON."""

    def __init__(self, registry: Strategies[Any], *, grammar: str, **kwargs: Any) -> None:
        offered = {
            key: strategy
            for key, strategy in registry.items()
            if getattr(strategy, "grammar", grammar) == grammar
        }
        titles = {key: translated(strategy.title) for key, strategy in offered.items()}
        choice = forms.ChoiceField(choices=[("", "–"), *id_choices(titles, ())], required=False)
        parameters = JsonField(empty={})
        choice.widget.attrs["aria-label"] = kwargs["label"]
        parameters.widget.attrs["aria-label"] = _("%(label)s: parameters") % kwargs
        kwargs["help_text"] = parameters_help(offered)
        super().__init__(
            [choice, parameters],
            require_all_fields=False,
            widget=StrategyWidget([choice.widget, parameters.widget]),
            **kwargs,
        )

    def compress(self, data_list: Sequence[Any]) -> dict[str, Any] | None:
        if not data_list or not data_list[0]:
            if self.required:
                raise forms.ValidationError(self.error_messages["required"], code="required")
            return None
        key, parameters = data_list
        if not isinstance(parameters, dict):
            raise forms.ValidationError(_('Write the parameters as an object: {"name": value}.'))
        return {**parameters, "id": key}

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool(self.clean(data) != initial)
        except forms.ValidationError:
            return True


def literal_choices(field: FieldInfo) -> list[tuple[Any, str]]:
    """The values that the engine allows, if it lists them."""
    values = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    return [(value, str(value).replace("_", " ")) for value in values]


def parameters_help(specs: Mapping[str, type[Spec]]) -> SafeString:
    """A folded list of what each of these takes."""
    rows = ((key, _parameters(spec) or _("no parameters")) for key, spec in sorted(specs.items()))
    items = format_html_join("", "<li><b>{}</b>: {}</li>", rows)
    return format_html(
        "<details><summary>{}</summary><ul>{}</ul></details>", _("Parameters"), items
    )


def _parameters(spec: type[Spec]) -> str:
    described = []
    for name, field in spec.model_fields.items():
        if name != "id":
            allowed = " | ".join(json.dumps(value) for value, _label in literal_choices(field))
            usual = _("needed") if field.is_required() else _by_default(field)
            described.append(f"{name} ({'; '.join(filter(None, [allowed, usual]))})")
    return ", ".join(described)


def _by_default(field: FieldInfo) -> str:
    default = json.dumps(field.get_default(call_default_factory=True), default=str)
    return _("by default %(value)s") % {"value": default}
