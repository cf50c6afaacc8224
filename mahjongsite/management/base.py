import sqlite3
from typing import Any

import psycopg
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from mahjongsite.backups.archive import BackupError
from mahjongsite.outages import is_disk_full


class HostCommand(BaseCommand):
    """Tells the host in a sentence what is wrong with the disk or the database."""

    requires_system_checks = ()  # Some open the database, and would fail less clearly.

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except BackupError as error:
            raise CommandError(error) from error
        except (OSError, DatabaseError, psycopg.OperationalError, sqlite3.Error) as error:
            raise CommandError(_explain(error)) from error


def _explain(error: Exception) -> str:
    if is_disk_full(error):
        return "The disk is full. Free some space, then run this again."
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
    return (
        f"The {connection.display_name} database cannot be used: {error}\n"
        "Check DATABASE_URL and MAHJONG_DATA_DIR."
    )
