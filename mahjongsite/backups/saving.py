"""Making a backup, while the tables play on."""

from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from mahjongsite.backups import archive, tables
from mahjongsite.backups.archive import BackupError, Manifest
from mahjongsite.database import consistent_reads
from mahjongsite.new_tables import models_at
from mahjongsite.secret_key import key_check


def back_up(file: Path) -> Manifest:
    with archive.writing(file) as members, consistent_reads():
        loader = MigrationLoader(connection)
        migrations = sorted(loader.applied_migrations)
        if not migrations:
            raise BackupError("There is no site here. Check MAHJONG_DATA_DIR and DATABASE_URL.")
        if not set(migrations) <= loader.graph.nodes.keys():
            raise BackupError("A newer release has upgraded this database. Back up with that one.")
        if settings.SECRET_KEY_FILE:
            members.writestr(archive.SECRET_KEY, settings.SECRET_KEY)
        dumped = {}
        for model in models_at(loader, migrations):
            label = model._meta.label_lower
            with members.open(archive.table_member(label), "w", force_zip64=True) as stream:
                dumped[label] = tables.dump(model, stream)
        manifest = Manifest(
            format=archive.FORMAT,
            made_at=timezone.now(),
            key_check=key_check(),
            migrations=migrations,
            tables=dumped,
        )
        members.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))
    return manifest
