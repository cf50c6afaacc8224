"""The tables of an empty database, made as they end up. Migrating takes many times as long.

So a migration may change the rows that it finds, but must not seed any, nor write its own schema.
"""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]  # Its app and its name.


def models_at(loader: MigrationLoader, migrations: Iterable[Migration]) -> list[type[Model]]:
    """A model for each table that these migrations leave."""
    apps = loader.project_state(list(migrations)).apps
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def create_tables(models: Iterable[type[Model]], migrations: Iterable[Migration]) -> None:
    """Those of `models_at` these migrations, which then count as applied."""
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in models:
            if not model._meta.auto_created:  # Its owner makes it.
                editor.create_model(model)
        recorder.migration_qs.bulk_create(
            recorder.Migration(app=app, name=name) for app, name in migrations
        )


def create_tables_if_new() -> None:
    loader = MigrationLoader(connection)
    if not loader.applied_migrations:
        create_tables(models_at(loader, loader.graph.leaf_nodes()), loader.graph.nodes)
