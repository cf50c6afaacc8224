"""The stake, and who pays whom at it."""

import math
from fractions import Fraction
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.access import is_at_table
from games.models import Game
from games.pages.series import Series, against_the_mean, settle_up
from games.services.stakes import clean_stake, value_of
from players.access import Actor, is_member
from players.errors import Refused
from rules.figures import shown, shown_to


class StakeForm(forms.Form):
    stake = forms.CharField(
        label=gettext_lazy("What one point is worth"),
        help_text=gettext_lazy("Such as 0.05, or 1/1000 for one to every thousand points."),
        max_length=32,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    count = forms.ChoiceField(
        label=gettext_lazy("Settle by"),
        choices=[("results", gettext_lazy("Results")), ("points", gettext_lazy("Points won"))],
        required=False,
        widget=forms.RadioSelect,
    )

    def show_what_counts(self, series: Series) -> None:
        """The two counts can differ a thousandfold, so the leader's figure stands for each."""
        if series.has_two_counts:
            leader = series.results[0]
            points = next(row.total for row in series.points if row.name == leader.name)
            self.fields["count"].help_text = _(
                "The stake is multiplied by this. %(name)s has %(result)s, or %(points)s in points."
            ) % {
                "name": leader.name,
                "result": shown(leader.total, 3, signed=True),
                "points": shown(points, signed=True),
            }

    def clean_stake(self) -> str:
        try:
            return clean_stake(self.cleaned_data["stake"])
        except Refused as refusal:
            raise forms.ValidationError(refusal.message, code=refusal.code) from None

    @property
    def on_results(self) -> bool:
        return bool(self.cleaned_data["count"] != "points")


def stake_form(request: HttpRequest, actor: Actor, game: Game) -> StakeForm:
    """Anyone may try a stake in the address. What the table plays for is no visitor's business."""
    if request.method == "POST" or "stake" in request.GET:
        return StakeForm({"count": "results"} | (request.POST or request.GET).dict())
    stake = game.stake if is_at_table(actor, game) or is_member(actor, game.club) else ""
    return StakeForm({"stake": stake, "count": "results" if game.stake_on_results else "points"})


def settlement(series: Series, form: StakeForm) -> dict[str, Any]:
    if not (form.is_valid() and form.cleaned_data["stake"]):
        return {"payments": None}
    totals = series.totals(on_results=form.on_results)
    payments = settle_up(totals, value_of(form.cleaned_data["stake"]))
    return {
        "payments": [(payer, payee, _money(amount)) for payer, payee, amount in payments],
        "is_rounded": any((payment.amount * 100).denominator > 1 for payment in payments),
        "is_levelled": against_the_mean(totals) != [row.total for row in totals],
    }


def _money(amount: Fraction) -> str:
    cents = math.floor(amount * 100 + Fraction(1, 2))
    return shown_to(Fraction(cents, 100), 2 if cents % 100 else 0)
