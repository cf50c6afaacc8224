"""Each field that the grammar adds to the engine's `Config` or `Binding` is a column here.

The admin takes choices and limits from the engine's types, so they are not repeated.
"""

from django.db import models
from django.utils.translation import gettext_lazy as _

from players.names import NAME_LIMIT
from rules.models.parts import GrammarConfig, RuleBinding


class RiichiConfig(GrammarConfig):
    grammar = "riichi"

    kiriage_mangan = models.BooleanField(_("round up to mangan"), default=False)
    counted_yakuman = models.BooleanField(_("13 han are a yakuman"), default=False)
    double_yakuman = models.BooleanField(_("double yakuman"), default=False)
    multiple_yakuman = models.BooleanField(_("yakuman add up"), default=False)
    kan_dora = models.BooleanField(_("a kong turns up a new dora"), default=True)
    exposed_chows = models.BooleanField(_("chows may be called"), default=True)
    tsumo_loss = models.BooleanField(
        _("tsumo loss"),
        default=True,
        help_text=_("With three players, nobody pays the absent player's share."),
    )

    class Meta:
        verbose_name = _("Riichi configuration")


class RiichiBinding(RuleBinding):
    grammar = "riichi"
    value_fields = ("closed", "open")
    predicate_fields = (*RuleBinding.predicate_fields, "double_form")

    counts = models.CharField(_("counts as"), max_length=16, default="yaku")
    closed = models.PositiveSmallIntegerField(
        _("closed"),
        null=True,
        blank=True,
        help_text=_("Its value in a closed hand. Empty if it does not count there."),
    )
    open = models.PositiveSmallIntegerField(
        _("open"),
        null=True,
        blank=True,
        help_text=_("Its value in an open hand. Empty if it does not count there."),
    )
    double_form = models.CharField(
        _("double form"),
        max_length=NAME_LIMIT,
        blank=True,
        help_text=_("The predicate under which a yakuman can count as two."),
    )
    alone = models.BooleanField(
        _("stands alone"), default=False, help_text=_("No other yaku or dora counts beside it.")
    )
    needs_yaku = models.BooleanField(
        _("needs a yaku"), default=False, help_text=_("It cannot be a hand's only yaku.")
    )
    fixed = models.BooleanField(
        _("fixed"), default=False, help_text=_("House rules can switch it off, but not revalue it.")
    )

    class Meta:
        verbose_name = _("Riichi rule")
        verbose_name_plural = _("Riichi rules")
