"""Restoring a backup: the tables are made again as its release had them, filled, and migrated."""

import tempfile
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from games.models import Game
from mahjongsite.backups import archive, tables
from mahjongsite.backups.archive import BackupError, Manifest
from mahjongsite.backups.saving import back_up, key_check
from mahjongsite.database import safety_copy_path
from players.models import Club, User


class Restored(NamedTuple):
    manifest: Manifest
    replaced: Path | None  # A backup of the site as it was.
    has_same_key: bool


def restore(file: Path, *, replace: bool = False) -> Restored:
    """All or nothing: the database changes in one transaction, and the key only after it."""
    with (
        archive.reading(file) as (members, manifest),
        tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as folder,
    ):
        models = _models_of(manifest)
        replaced = _keep_present_site(replace=replace)
        if archive.SECRET_KEY in members.namelist():
            members.extract(archive.SECRET_KEY, folder)  # Now, while a full disk can still stop it.
        try:
            # SQLite changes a schema only with these checks off, which no transaction can do.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _replace_tables(members, manifest, models)
        finally:
            ContentType.objects.clear_cache()
        has_same_key = _adopt_key(Path(folder, archive.SECRET_KEY))
    return Restored(manifest, replaced, has_same_key or manifest.key_check == key_check())


def _models_of(manifest: Manifest) -> list[type[Model]]:
    loader = MigrationLoader(None)
    if not set(manifest.migrations) <= loader.graph.nodes.keys():
        raise BackupError("The backup is from a newer release. Upgrade, then restore it.")
    models = tables.models_at(loader, manifest.migrations)
    expected = {model._meta.label_lower: set(tables.fields_of(model)) for model in models}
    if expected != {label: set(table.columns) for label, table in manifest.tables.items()}:
        raise BackupError("The backup's tables are not those of any release of Mahjongsite.")
    return models


def _keep_present_site(*, replace: bool) -> Path | None:
    """Rulesets alone do not count as data: `setup` loads them, and a curator is a user."""
    present = connection.introspection.table_names()
    if not any(m._meta.db_table in present and m.objects.exists() for m in (User, Club, Game)):
        return None
    if not replace:
        raise BackupError("This site has data already. To overwrite it, add --replace.")
    copy = safety_copy_path("before-restore", ".zip")
    back_up(copy)
    return copy


def _replace_tables(members: ZipFile, manifest: Manifest, models: list[type[Model]]) -> None:
    _drop_tables()
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in manifest.migrations]
    executor.migrate(None, plan)
    if connection.vendor == "postgresql":  # Adding a foreign key has made its check immediate.
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    for model in models:
        label = model._meta.label_lower
        with members.open(archive.table_member(label)) as lines:
            tables.load(model, manifest.tables[label], lines)
    connection.check_constraints()
    ContentType.objects.clear_cache()  # The rules' rows name their types by the backup's IDs.
    call_command("migrate", interactive=False, verbosity=0)
    call_command("load_profiles", verbosity=0)


def _drop_tables() -> None:
    """By prefix, which finds those of other releases and spares those of other programs."""
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    cascade = "" if connection.vendor == "sqlite" else "CASCADE"
    with connection.cursor() as cursor:
        for name in connection.introspection.table_names():
            if name.startswith(ours):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)} {cascade}")


def _adopt_key(restored: Path) -> bool:
    if not (settings.SECRET_KEY_FILE and restored.exists()):
        return False
    restored.chmod(0o600)
    restored.replace(settings.SECRET_KEY_FILE)
    return True
