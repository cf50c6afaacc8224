"""The `mahjongsite` command, which is also `manage.py`."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mahjongsite.settings")
    try:
        # Read first, since Django would hide a bad setting behind "Unknown command".
        _ = settings.INSTALLED_APPS
    except ImproperlyConfigured as error:
        sys.exit(f"Mahjongsite cannot start. {error}")
    execute_from_command_line()
