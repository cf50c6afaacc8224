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
from django.utils.translation import gettext as _

from mahjongsite.backups import archive, series, tables
from mahjongsite.backups.archive import BackupError, Manifest
from mahjongsite.backups.notices import restores
from mahjongsite.models import KeyCheck
from mahjongsite.new_tables import create_tables, models_at
from mahjongsite.secret_key import lost_key_check


class Restored(NamedTuple):
    manifest: Manifest
    replaced: Path | None  # A backup of the site as it was.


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
        _adopt_key(Path(folder, archive.SECRET_KEY))
    return Restored(manifest, replaced)


def restore_key(file: Path) -> None:
    """Only the secret key, and only if it is the one that the site has lost."""
    if not settings.SECRET_KEY_FILE:
        raise BackupError("MAHJONG_SECRET_KEY sets this site's key. Change or remove that first.")
    with (
        archive.reading(file) as (members, manifest),
        tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as folder,
    ):
        if manifest.key_check != lost_key_check() or archive.SECRET_KEY not in members.namelist():
            raise BackupError(_("This backup does not hold a key that the site has lost."))
        _adopt_key(Path(members.extract(archive.SECRET_KEY, folder)))


def backup_with_lost_key() -> Path | None:
    if not (settings.SECRET_KEY_FILE and (lost := lost_key_check())):
        return None
    for place in filter(None, (series.folder(), settings.SECOND_BACKUP_DIR)):
        for file in sorted(place.glob("*.zip"), reverse=True):  # Under any name.
            if archive.key_check_in(file) == lost:
                with ZipFile(file) as members:
                    if archive.SECRET_KEY in members.namelist():
                        return file
    return None


def lost_key_advice() -> str | None:
    if not lost_key_check():
        return None
    if settings.SECRET_KEY_FILE:
        file = backup_with_lost_key() or "A-BACKUP-FROM-BEFORE.zip"
        remedy = f'stop the site and run:\n    mahjongsite restore --key-only "{file}"\n'
        remedy += "If MAHJONG_SECRET_KEY used to be set, set it again instead."
    else:
        remedy = "set MAHJONG_SECRET_KEY to it. If the site generated it, it is the file "
        remedy += "secret-key inside any backup from before."
    return (
        "THE SECRET KEY HAS CHANGED. Everyone is signed out, links to games and invitations no "
        f"longer work, and open quick games cannot be reached. To get the old key back, {remedy}\n"
        "To keep the new key, say so on the administrator's Hosting page."
    )


def _models_of(manifest: Manifest) -> list[type[Model]]:
    loader = MigrationLoader(None)
    if not set(manifest.migrations) <= loader.graph.nodes.keys():
        raise archive.from_newer_release()
    models = models_at(loader, manifest.migrations)
    expected = {model._meta.label_lower: set(tables.fields_of(model)) for model in models}
    if expected != {label: set(table.columns) for label, table in manifest.tables.items()}:
        raise BackupError(_("The backup's tables are not those of any release of Mahjongsite."))
    return models


def _keep_present_site(*, replace: bool) -> Path | None:
    if not series.site_has_data():
        return None
    if not replace:
        raise BackupError("This site has data already. To overwrite it, add --replace.")
    return series.save("before-restore")


def _replace_tables(members: ZipFile, manifest: Manifest, models: list[type[Model]]) -> None:
    drop_tables()
    create_tables(models, manifest.migrations)
    for model in models:
        label = model._meta.label_lower
        with members.open(archive.table_member(label)) as lines:
            tables.load(model, manifest.tables[label], lines)
    connection.check_constraints()
    ContentType.objects.clear_cache()  # The rules' rows name their types by the backup's IDs.
    executor = MigrationExecutor(connection, _after_each_migration)
    executor.migrate(executor.loader.graph.leaf_nodes())
    call_command("migrate", interactive=False, verbosity=0)  # Adds content types and permissions.
    call_command("load_profiles", verbosity=0)
    KeyCheck.objects.get_or_create(id=1, defaults={"value": manifest.key_check})


def _after_each_migration(action: str, *_details: object) -> None:
    """Stands in for the commit that would follow it outside a restore.

    PostgreSQL alters no table whose deferred checks are still waiting. This runs them, and
    defers the later ones again.
    """
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def drop_tables() -> None:
    """By prefix, which finds those of other releases and spares those of other programs."""
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    cascade = "" if connection.vendor == "sqlite" else "CASCADE"
    with connection.cursor() as cursor:
        for name in connection.introspection.table_names():
            if name.startswith(ours):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)} {cascade}")


def _adopt_key(restored: Path) -> None:
    if settings.SECRET_KEY_FILE and restored.exists():
        restored.chmod(0o600)
        restored.replace(settings.SECRET_KEY_FILE)
    restores.announce()
