"""The site's settings, kept away from the developer's own data and made quick."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("MAHJONG_")]:
    del os.environ[name]
os.environ["MAHJONG_DATA_DIR"] = tempfile.mkdtemp(prefix="mahjongsite-tests-")
atexit.register(shutil.rmtree, os.environ["MAHJONG_DATA_DIR"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from mahjongsite.settings import *  # noqa: E402, F403
from mahjongsite.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that each thread of a live server or a race has a connection of its own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
# The tables are made at once, as for a new site. `test_new_tables` runs the migrations.
DATABASES["default"].setdefault("TEST", {})["MIGRATE"] = False

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_AUTOREFRESH = WHITENOISE_USE_FINDERS = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
