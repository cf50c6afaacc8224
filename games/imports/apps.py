from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ImportsConfig(AppConfig):
    name = "games.imports"
    verbose_name = _("Imports")

    def ready(self) -> None:
        from players.models import Role
        from players.navigation import manage_links

        import_module("games.imports.services")
        manage_links.add(
            _("Import"),
            "imports:start",
            order=50,
            role=Role.ORGANISER,
            help=_("Bring in a spreadsheet or Tenhou logs"),
        )
