import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection

from mahjongsite.backups.restoring import drop_tables
from mahjongsite.new_tables import create_tables_if_new


def table_as_it_is(cursor, table):
    """Without the order of its columns, or the names of its constraints, which follow renames."""
    about = connection.introspection
    columns = {
        (one.name, one.type_code, one.display_size, one.null_ok, one.default, one.collation)
        for one in about.get_table_description(cursor, table)
    }
    constraints = sorted(
        str([one.get(key) for key in ("columns", "primary_key", "unique", "foreign_key", "check")])
        for one in about.get_constraints(cursor, table).values()
    )
    cursor.execute(f"SELECT count(*) FROM {table}")
    return columns, constraints, cursor.fetchone()


def database_after(first_step):
    with connection.constraint_checks_disabled():
        drop_tables()
    ContentType.objects.clear_cache()
    first_step()
    call_command("migrate", verbosity=0)
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        return {table: table_as_it_is(cursor, table) for table in tables}


@pytest.mark.django_db(transaction=True)
def test_a_new_sites_tables_are_those_that_the_migrations_make():
    assert database_after(create_tables_if_new) == database_after(lambda: None)
