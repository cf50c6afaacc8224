import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import QuerySet

from games.models import Game, StoredEntry
from games.services.deals import record_entry
from mahjongsite.backups import archive, restoring, tables
from mahjongsite.database import serving_lock
from mahjongsite.secret_key import accept_present_key
from players.access import HOST
from players.models import Club, Player
from rules.models import RulesetVersion
from rules.services.loading import fixtures_digest, load_shipped
from tests.games.support import game_of
from tests.mahjongsite.processes import finish, start
from tests.permissions.table import all_rows
from tests.permissions.world import World

pytestmark = pytest.mark.django_db(transaction=True)

TRANSFER = {"outcome": "transfer", "from": 0, "to": 1, "amount": 100}


@pytest.fixture(autouse=True)
def own_folder(transactional_db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path / "site"
    settings.DATA_DIR.mkdir()
    settings.SECRET_KEY_FILE = settings.DATA_DIR / "secret-key"
    accept_present_key()
    # Loading every shipped ruleset is slow, and would add rows that the backup did not have.
    monkeypatch.setattr(
        "rules.management.commands.load_profiles.Command.handle", lambda *a, **k: ""
    )


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=output)
    return output.getvalue()


def every_row():
    return {
        model._meta.label: list(QuerySet(model).order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


def rewrite(file, change):
    """A backup with a true checksum, whose members `change` has altered."""
    with archive.reading(file) as (old, manifest):
        members = {name: old.read(name) for name in old.namelist()}
    change(members, manifest)
    with archive.writing(file) as new:
        for name, content in (members | {archive.MANIFEST: manifest.model_dump_json()}).items():
            new.writestr(name, content)


def test_every_record_and_file_comes_back(file, settings):
    all_rows()
    world = World()  # Something of every area of the site.
    batch = world.club.imports.create(name="Waiting")
    batch.uploads.create(number=1, name="夜.csv", content=bytes(range(256)))
    removed = Player.objects.create(club=world.club, name="Gone").pk
    Player.objects.filter(pk=removed).delete()
    before = every_row()
    run("backup", file)
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0

    Club.objects.create(slug="later", name="Later")
    with pytest.raises(CommandError, match="--replace"):
        run("restore", file)
    assert "SECRET KEY" not in run("restore", file, "--replace")

    assert every_row() == before
    assert settings.SECRET_KEY_FILE.read_text() == settings.SECRET_KEY
    assert Player.objects.create(club=world.club, name="New").pk == removed + 1
    for version in RulesetVersion.objects.frozen().filter(base=None):
        assert version.profile.fingerprint == version.snapshot.fingerprint
    with zipfile.ZipFile(next(settings.DATA_DIR.glob("backups/before-restore-*"))) as replaced:
        assert b"Later" in replaced.read("tables/players.club.jsonl")


def test_a_backup_is_of_one_moment_and_holds_up_no_table(file, monkeypatch):
    game, dump = game_of("american"), tables.dump

    def play():
        with closing(connection):
            record_entry(actor=HOST, game=game, entry=TRANSFER)

    def dump_after_a_deal(model, stream):
        if model._meta.app_label == "games":
            with ThreadPoolExecutor() as table:
                table.submit(play).result(timeout=10)
        return dump(model, stream)

    play()
    monkeypatch.setattr(tables, "dump", dump_after_a_deal)
    run("backup", file)
    assert StoredEntry.objects.count() > 2
    with archive.reading(file) as (_members, manifest):
        assert manifest.tables["games.storedentry"].rows == 1


def test_a_backup_moves_to_a_new_sqlite_site_and_back(file, tmp_path, settings):
    """On PostgreSQL this crosses between the two databases, both ways."""
    load_shipped("american@1", digest=fixtures_digest())  # As `setup` would, so none is mended.
    game = game_of("american")
    record_entry(actor=HOST, game=game, entry=TRANSFER)
    before = every_row()
    run("backup", file)
    for command in ("restore", "backup"):
        status, output = finish(start(command, file, data_dir=tmp_path / "new"))
        assert status == 0, output
    assert (tmp_path / "new/secret-key").read_text() == settings.SECRET_KEY

    settings.SECRET_KEY, settings.SECRET_KEY_FILE = "set by the host " * 3, None
    assert "MAHJONG_SECRET_KEY" in run("restore", file, "--replace")
    after = every_row()
    assert [row for label, rows in before.items() for row in rows if row not in after[label]] == []
    assert RulesetVersion.objects.count() >= 20  # The new site has loaded the other rulesets.
    record_entry(actor=HOST, game=Game.objects.get(), entry=TRANSFER)


def test_a_backup_of_an_older_release_is_migrated(file, club):
    def as_older_release(members, manifest):
        """One with clubs but no games, whose content types had a column that has since gone."""
        kept = [step for step in manifest.migrations if step[0] == "players"]
        manifest.migrations = [*kept, ("contenttypes", "0001_initial")]
        manifest.tables = {k: v for k, v in manifest.tables.items() if k.startswith("players.")}
        manifest.tables["contenttypes.contenttype"] = archive.BackedUpTable(
            columns=["id", "name", "app_label", "model"], rows=1, last_id=900
        )
        members["tables/contenttypes.contenttype.jsonl"] = b'[900,"club","players","club"]\n'

    run("backup", file)
    rewrite(file, as_older_release)
    run("restore", file, "--replace")
    types = apps.get_model("contenttypes.ContentType").objects
    assert types.get_for_model(Club).pk == 900
    assert types.get_for_model(Game).pk > 900
    assert Club.objects.get().name == club.name
    assert not Game.objects.exists()


def test_a_restore_that_fails_changes_nothing(file, club, monkeypatch):
    def fill_the_disk(*arguments, **options):
        raise OSError(28, "No space left on device")

    run("backup", file)
    Club.objects.create(slug="later", name="Later")
    before = every_row()
    monkeypatch.setattr(restoring, "call_command", fill_the_disk)
    with pytest.raises(CommandError, match="The disk is full"):
        run("restore", file, "--replace")
    assert every_row() == before


def test_nothing_is_restored_under_a_running_server(file, club):
    run("backup", file)
    Club.objects.create(slug="later", name="Later")
    with serving_lock(), serving_lock(), pytest.raises(CommandError, match="Stop `serve`"):
        run("restore", file, "--replace")
    assert Club.objects.count() == 2


def test_a_file_that_cannot_be_trusted_is_refused(file, tmp_path):
    run("backup", file)
    whole, other = file.read_bytes(), tmp_path / "other.zip"
    places = [*range(0, len(whole), len(whole) // 20), len(whole) - 1]
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places]
    for content in (*flipped, whole[:-1], whole[: len(whole) // 2], whole + b"\n", b""):
        other.write_bytes(content)
        with pytest.raises(CommandError, match="damaged"):
            run("restore", other, "--replace")
    for change, complaint in [
        (lambda _, manifest: manifest.migrations.append(("games", "9999_next")), "newer release"),
        (lambda _, manifest: setattr(manifest, "format", 2), "newer release"),
        (
            lambda _, manifest: manifest.tables["games.game"].columns.pop(),
            "not those of any",
        ),
    ]:
        shutil.copy(file, other.with_name("changed.zip"))
        rewrite(other.with_name("changed.zip"), change)
        with pytest.raises(CommandError, match=complaint):
            run("restore", other.with_name("changed.zip"))
    with pytest.raises(CommandError, match=r"missing\.zip cannot be used"):
        run("restore", tmp_path / "missing.zip")


def test_a_backup_overwrites_only_a_backup(file, tmp_path, settings):
    file.write_text("Ten years of results")
    for target, complaint in [
        (file, "left alone"),
        (tmp_path, "is a folder"),
        (tmp_path / "nowhere/backup.zip", "no folder"),
    ]:
        with pytest.raises(CommandError, match=complaint):
            run("backup", target)
    assert file.read_text() == "Ten years of results"

    file.unlink()
    run("backup", file)
    settings.SECRET_KEY_FILE = None
    assert "MAHJONG_SECRET_KEY" in run("backup", file)
    with zipfile.ZipFile(file) as members:
        assert archive.SECRET_KEY not in members.namelist()
