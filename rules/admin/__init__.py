"""The curator's admin: see docs/curating.md. A club's rulesets never appear in it."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from rules.admin import bindings, rulesets, versions

admin.site.site_header = admin.site.site_title = "Mahjongsite"
admin.site.index_title = _("Administration")

__all__ = ["bindings", "rulesets", "versions"]
