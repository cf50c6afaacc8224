"""The columns of rules that play from a card."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from rules.models.parts import GrammarConfig, RuleBinding


class CatalogueConfig(GrammarConfig):
    grammar = "catalogue"

    card = models.JSONField(
        _("card"),
        default=dict,
        help_text=_(
            "Everyone can read the site's rulesets. A card that is sold belongs in a club."
        ),
    )

    class Meta:
        verbose_name = _("card configuration")


class CatalogueBinding(RuleBinding):
    grammar = "catalogue"
    value_fields = ("points",)

    counts = models.CharField(_("counts as"), max_length=16, default="bonus")
    points = models.PositiveSmallIntegerField(
        _("points"),
        default=0,
        help_text=_("What a bonus adds. Jokerless and self-pick add theirs only in a tournament."),
    )

    class Meta:
        verbose_name = _("card rule")
        verbose_name_plural = _("card rules")
