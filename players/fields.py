"""What the forms of every app share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_ISO_DAY = "%Y-%m-%d"  # What a browser's date picker reads and sends, in any language.


def day_field(label: StrOrPromise, *, required: bool = False, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, _ISO_DAY)
    return forms.DateField(
        label=label, required=required, widget=widget, input_formats=[_ISO_DAY], **options
    )


def check_days(form: forms.BaseForm, first: str, last: str) -> None:
    """For a form's `clean`. Either day may be left open."""
    since, until = form.cleaned_data.get(first), form.cleaned_data.get(last)
    if since and until and until < since:
        form.add_error(last, _("The last day cannot come before the first."))


def offer(form: forms.BaseForm, name: str, choices: Iterable[tuple[object, object]]) -> None:
    """Give a field the choices that were not known when its form was declared."""
    field: Any = form.fields[name]
    field.choices = list(choices)
