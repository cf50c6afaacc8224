from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from mahjongsite.backups.restoring import restore
from mahjongsite.database import setup_lock
from mahjongsite.management.base import HostCommand

OTHER_KEY = (
    "This site's secret key is not the backup's, so everyone must sign in again, and links to "
    "games, entries and invitations must be shared again. To keep them, set MAHJONG_SECRET_KEY to "
    "the old site's key. If that site generated it, it is the file secret-key inside the backup."
)


class Command(HostCommand):
    help = "Make this site what a backup holds. Stop `serve` first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file that `backup` wrote")
        parser.add_argument(
            "--replace", action="store_true", help="overwrite a site that has data of its own"
        )

    def handle(self, *args: Any, file: Path, replace: bool, verbosity: int, **options: Any) -> None:
        with setup_lock():
            manifest, replaced, has_same_key = restore(file, replace=replace)
        if replaced:
            self.stdout.write(f"The site as it was before is kept in {replaced}")
        if verbosity:
            moment = f"{manifest.made_at:%Y-%m-%d %H:%M} UTC"
            self.stdout.write(f"{manifest.rows:,} records are restored, as they were at {moment}.")
        if not has_same_key:
            self.stderr.write(OTHER_KEY, style_func=self.style.WARNING)
