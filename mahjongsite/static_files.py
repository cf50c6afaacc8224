from functools import cache
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage

_IMPORT = r'(?P<matched>from "(?P<url>\./[\w-]+\.js)")', 'from "%(url)s"'


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Our scripts import each other by hashed name, or an upgrade could mix old ones with new.

    Django's own switch for this applies to every app's scripts, and fails on django-htmx's.
    """

    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", (_IMPORT,)))

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.url = cache(super().url)  # Every page asks for some twenty.
