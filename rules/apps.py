from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = _("Rules")

    def ready(self) -> None:
        import_module("rules.services.club_rules")  # Its sentences for the log of changes.
