"""Copying a library between SQLite files and the live database, whichever kind that is."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.core.management.color import no_style
from django.db import DatabaseError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import load_backend

from library.errors import Refusal

ROWS_AT_ONCE = 1000


@contextmanager
def sqlite_file(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A Django connection to a file, for as long as the block lasts."""
    alias = str(path)
    options = {"ENGINE": "django.db.backends.sqlite3", "NAME": alias}
    settings = connections.configure_settings({"default": options})["default"]
    connections[alias] = connection = load_backend(options["ENGINE"]).DatabaseWrapper(settings, alias)
    try:
        yield connection
    finally:
        connection.close()
        del connections[alias]


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy, all or nothing, while other processes use either file."""
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as reader,
        closing(sqlite3.connect(target, timeout=120)) as writer,
    ):
        reader.backup(writer)


def size(connection: BaseDatabaseWrapper) -> int:
    """About how many bytes a copy takes."""
    in_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    with connection.cursor() as cursor:
        cursor.execute(in_sqlite if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def pending_migrations(connection: BaseDatabaseWrapper) -> bool:
    """Refuses a database that has migrations which this version does not know."""
    executor = MigrationExecutor(connection)
    if set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
        raise Refusal("This library was made by a newer Sightline, and has been left as it is. Upgrade to open it.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(connection: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())


def copy_schema(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Bring an empty `target` to the version that `source` is at, which may be an older one."""
    latest = {app: (app, name) for app, name in sorted(MigrationExecutor(source).loader.applied_migrations)}
    MigrationExecutor(target).migrate(list(latest.values()))


def copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace all rows of `target`, in one transaction. Both must be at the same version."""
    loader = MigrationExecutor(source).loader
    models = loader.project_state(list(loader.applied_migrations)).apps.get_models(include_auto_created=True)
    models = [model for model in models if not model._meta.proxy]
    quote = target.ops.quote_name
    with transaction.atomic(source.alias), transaction.atomic(target.alias), target.cursor() as cursor:
        if source.vendor == "postgresql":
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            fields = model._meta.local_concrete_fields
            columns, slots = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
            table = model._base_manager.using(source.alias).order_by()
            rows = table.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_ONCE)
            while some := list(islice(rows, ROWS_AT_ONCE)):
                cursor.executemany(
                    f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})",
                    [
                        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
                        for row in some
                    ],
                )
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def damage(connection: BaseDatabaseWrapper) -> list[str]:
    """What is wrong with a SQLite file. PostgreSQL looks after its own."""
    if connection.vendor != "sqlite":
        return []
    try:
        with connection.cursor() as cursor:
            faults = [f"{text}." for (text,) in cursor.execute("PRAGMA quick_check").fetchall() if text != "ok"]
            orphans = cursor.execute("PRAGMA foreign_key_check").fetchmany(100)
    except (sqlite3.Error, DatabaseError) as error:
        if not is_damage(error):
            raise
        return [f"{error}."]
    return faults + [
        f"Row {row} of {table} refers to a row of {parent} that is gone." for table, row, parent, _ in orphans
    ]


def is_damage(error: BaseException) -> bool:
    """Whether SQLite says that its file is corrupt, rather than busy or on a full disk."""
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
