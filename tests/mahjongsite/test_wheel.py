"""Installed by pip into an environment of its own, and served from outside the checkout."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from contextlib import closing

from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation import to_language

from rules.engine import shipped_names
from tests.rules.photos.seen import require_photo_reader
from tests.support import ROOT
from trials.clients import Connection
from trials.sites import Server, own_port

PACKAGES = ("mahjongsite", "stats", "games", "rules", "players")
ASSETS = ("templates", "static", "fixtures", "docs")
NOT_SOURCE = (".venv", ".git", ".*_cache", ".hypothesis", "__pycache__", "build", "dist", "*.mo")


def from_a_wheel(source):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-twheel"], cwd=source, check=True)
    return next(source.glob("dist/*.whl"))


def from_git(source):
    """A repository of the working tree, so that what is not committed yet is tested too."""
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    own = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    for step in ("init -q", "add --all", "commit -q --no-gpg-sign --no-verify -m Test"):
        subprocess.run([*git, *step.split()], cwd=source, env=own, check=True)
    return f"git+{source.as_uri()}"


def install(requirement, home):
    """Returns where the packages are. Dependencies are borrowed, so nothing is downloaded."""
    venv.create(home, symlinks=True)
    packages = next(home.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    pip = [home / "bin/python", "-m", "pip", "install", "--ignore-installed", "--no-compile"]
    subprocess.run([*pip, *offline, requirement], cwd=home, check=True)
    return packages


def check_pages(browser):
    profiles = browser.send("/api/v1/profiles/").json()["results"]
    assert {each["slug"] for each in profiles} == {n.partition("@")[0] for n in shipped_names()}

    assert '<h1 id="the-table">' in browser.send("/help/table.md").text

    page = browser.send("/rules/mcr/")
    files = set(re.findall(r'"(/static/[^"#]+)', page.text))
    assert any("/tiles." in file for file in files)
    for file in files:
        assert "immutable" in browser.send(file).headers["Cache-Control"], file

    for catalogue in settings.LOCALE_DIR.glob("*/LC_MESSAGES/django.po"):
        language = to_language(catalogue.parts[-3])
        with catalogue.open("rb") as file:
            words = read_po(file)["Go to the home page"].string
        lost = browser.send("/nowhere/", headers={"Accept-Language": language})
        assert words, language
        assert words in html.unescape(lost.text)


def check_photo(home, variables):
    """The picture is made of the site's own tiles, by `composed` in the browser tests."""
    require_photo_reader()
    picture = ROOT / "tests/rules/photos/hand.jpg"
    command = [home / "bin/mahjongsite", "read_photo", "--profile", "mcr", picture]
    own = {name: os.environ[name] for name in ("PATH", "HOME")} | variables
    answer = json.loads(subprocess.check_output(command, cwd=home, env=own))
    assert (answer["tiles"], answer["winning_tile"]) == ("123m456p789s22z [777z]", "2z")


def install_whole(package, tmp_path):
    source, home = tmp_path / "source", tmp_path / "home"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(*NOT_SOURCE))
    packages = install(package(source), home)

    for folder in (*PACKAGES, *ASSETS):
        place = packages / "mahjongsite" if folder in ASSETS else packages
        files = (file.relative_to(source) for file in (source / folder).rglob("*.*"))
        assert [f for f in files if f.suffix != ".pyc" and not (place / f).exists()] == []
    assert len([*packages.rglob("django.mo")]) == len(settings.LANGUAGES) - 1
    shutil.rmtree(source)
    return home


def test_a_site_installed_from_git_is_whole(tmp_path):
    home = install_whole(from_git, tmp_path)
    assert subprocess.check_output([home / "bin/mahjongsite", "--version"], cwd=home)


def test_a_site_installed_from_a_wheel_is_whole_and_serves(tmp_path):
    home = install_whole(from_a_wheel, tmp_path)
    variables = {"MAHJONG_DATA_DIR": str(tmp_path / "data")}
    with (
        own_port() as port,
        closing(Server(variables, port, [home / "bin/mahjongsite"])) as server,
        closing(Connection(port)) as browser,
    ):
        server.start().wait()
        check_pages(browser)
    check_photo(home, variables)
