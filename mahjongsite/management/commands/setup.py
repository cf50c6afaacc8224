import sqlite3
from typing import Any

import psycopg
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from mahjongsite.database import copy_before_upgrade, setup_lock
from mahjongsite.translations import compile_translations


class Command(BaseCommand):
    help = "Migrate the database and load the published rulesets. Safe to repeat."
    requires_system_checks = ()  # Some open the database, and would fail less clearly.

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        try:
            with setup_lock():
                self.prepare(detail=max(verbosity - 1, 0))
        except (DatabaseError, psycopg.OperationalError, sqlite3.Error) as error:
            raise CommandError(
                f"The {connection.display_name} database cannot be used: {error}\n"
                "Check DATABASE_URL and MAHJONG_DATA_DIR."
            ) from error
        if verbosity:
            self.stdout.write(f"The site is set up. Its data folder is {settings.DATA_DIR}")

    def prepare(self, *, detail: int) -> None:
        if settings.IS_CHECKOUT:  # A wheel comes with its translations compiled.
            compile_translations(settings.LOCALE_DIR)
        if copy := copy_before_upgrade():
            self.stdout.write(f"The database as it was before this upgrade is kept in {copy}")
        call_command("migrate", interactive=False, verbosity=detail, stdout=self.stdout)
        call_command("load_profiles", verbosity=detail, stdout=self.stdout)
