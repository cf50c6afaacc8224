import os
import shutil
import subprocess
import sys
import zipfile

from tests.support import ROOT

PACKAGES = ("mahjongsite", "stats", "games", "rules", "players")
ASSETS = ("templates", "static", "fixtures")
SHOW_ASSETS = """
from django.conf import settings
from django.contrib.staticfiles.finders import find
from django.template.loader import get_template
print(get_template("base.html").origin, find("tiles.svg"), settings.FIXTURES_DIR, sep="\\n")
"""


def test_the_wheel_holds_the_whole_site(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "build"))
    shutil.copy(ROOT / ".gitignore", source)
    catalogue = source / "mahjongsite/locale/eo/LC_MESSAGES/django.po"
    catalogue.parent.mkdir(parents=True)
    catalogue.write_text('msgid "Tile"\nmsgstr "Peco"\n')

    subprocess.run([sys.executable, "-m", "hatchling", "build", "-twheel"], cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(installed)

    for folder in (*PACKAGES, *ASSETS):
        home = installed / "mahjongsite" if folder in ASSETS else installed
        files = (file.relative_to(source) for file in (source / folder).rglob("*.*"))
        lost = [file for file in files if file.suffix != ".pyc" and not (home / file).exists()]
        assert lost == []
    assert (installed / catalogue.relative_to(source)).with_suffix(".mo").exists()
    entry_points = next(installed.glob("*.dist-info/entry_points.txt")).read_text()
    assert "mahjongsite = mahjongsite.cli:main" in entry_points

    script = "from mahjongsite.cli import main; main()"
    places = subprocess.check_output(
        [sys.executable, "-c", script, "shell", "-v0", "-c", SHOW_ASSETS],
        cwd=installed,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "mahjongsite.settings"},
        text=True,
    )
    expected = ("templates/base.html", "static/tiles.svg", "fixtures")
    assert places.splitlines() == [str(installed / "mahjongsite" / path) for path in expected]
