from typing import Any

from django.conf import settings
from django.core.management import CommandParser, call_command

from mahjongsite.backups.restoring import lost_key_advice
from mahjongsite.backups.series import site_has_data
from mahjongsite.database import setup_lock
from mahjongsite.management.base import HostCommand
from mahjongsite.models import KeyCheck
from mahjongsite.new_tables import create_tables_if_new
from mahjongsite.secret_key import accept_present_key
from mahjongsite.translations import compile_translations

# Installed apps bring these, but no page uses them, and compressing them would slow each start.
UNUSED_STATIC_FILES = ["rest_framework", "redoc", "swagger-ui-es-bundle*"]


class Command(HostCommand):
    help = "Migrate the database and load the published rulesets. Safe to repeat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--static", action="store_true", help="Collect the static files too.")

    def handle(self, *args: Any, verbosity: int, static: bool, **options: Any) -> None:
        with setup_lock():
            self.prepare(detail=max(verbosity - 1, 0))
            if static:
                call_command(
                    "collectstatic",
                    interactive=False,
                    ignore_patterns=UNUSED_STATIC_FILES,
                    verbosity=0,
                )
        if verbosity:
            self.stdout.write(f"The site is set up. Its data folder is {settings.DATA_DIR}")

    def prepare(self, *, detail: int) -> None:
        if settings.IS_CHECKOUT:  # A wheel comes with its translations compiled.
            compile_translations(settings.LOCALE_DIR)
        create_tables_if_new()
        call_command("migrate", interactive=False, verbosity=detail, stdout=self.stdout)
        call_command("load_profiles", verbosity=detail, stdout=self.stdout)
        if not (KeyCheck.objects.exists() and site_has_data()):
            accept_present_key()
        if advice := lost_key_advice():
            self.stderr.write(advice, style_func=self.style.WARNING)
