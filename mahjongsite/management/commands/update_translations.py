from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from mahjongsite.catalogues import catalogue_path, originals, read_catalogue, update_catalogue


class Command(BaseCommand):
    help = "Bring each language's catalogue up to date with the strings in this checkout."

    def handle(self, *args: Any, **options: Any) -> None:
        wanted = originals()
        for language, _name in settings.LANGUAGES:
            if language != settings.LANGUAGE_CODE:
                missing = update_catalogue(language, wanted, read_catalogue(language))
                self.stdout.write(f"{catalogue_path(language)}: {missing} of {len(wanted)} to do")
