from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from players.fields import offer
from players.names import NAME_LIMIT
from rules.cards.services import BASE_PROFILE
from rules.engine.grammars.catalogue.plain_text import Section, read_sections
from rules.models import Ruleset


class _NamedCardForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LIMIT)
    year = forms.IntegerField(label=_("Year"), required=False, min_value=1, max_value=9999)


class NewCardForm(_NamedCardForm):
    copy_of = forms.ChoiceField(label=_("Start from"), required=False, widget=forms.RadioSelect)

    def __init__(self, *args: Any, earlier: Iterable[Ruleset], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        copies = [(card.slug, _("A copy of %s") % card.name) for card in earlier]
        choices = [("", _("An empty card")), *copies, (BASE_PROFILE, _("The practice card"))]
        offer(self, "copy_of", choices)


class CardForm(_NamedCardForm):
    """The lines are not fields: whatever they hold, they are kept and shown again."""

    revision = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**31 - 1)


def posted_sections(data: QueryDict) -> list[Section]:
    """From the whole card as `text`, or from each `row` with its `kind`: section or line."""
    rows = [
        f"# {' '.join(row.split())}" if kind == "section" else row
        for kind, row in zip(data.getlist("kind"), data.getlist("row"), strict=False)
    ]
    sections = read_sections("\n".join([data.get("text", ""), *rows]).replace("\0", ""))
    return [section for section in sections if section.name or section.lines]
