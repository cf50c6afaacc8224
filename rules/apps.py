from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = _("Rules")

    def ready(self) -> None:
        for module in ("club_rules", "curating"):  # For their sentences in the log of changes.
            import_module(f"rules.services.{module}")
        for editor in ("cards", "editor"):
            import_module(f"rules.{editor}.navigation")
