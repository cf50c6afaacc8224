from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from mahjongsite.backups.saving import back_up
from mahjongsite.database import setup_lock
from mahjongsite.management.base import HostCommand


class Command(HostCommand):
    help = "Write the whole site to one file. Safe while tables are playing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as backup.zip")

    def handle(self, *args: Any, file: Path, verbosity: int, **options: Any) -> None:
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}")
        with setup_lock():
            manifest = back_up(file)
        if verbosity:
            self.stdout.write(f"{manifest.rows:,} records are in {file}. Keep it private.")
            if not settings.SECRET_KEY_FILE:
                self.stdout.write("MAHJONG_SECRET_KEY is not in it: keep that too.")
