"""Creating or upgrading a library before it is used."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from library.errors import Refusal


def open_library() -> None:
    if not _needs_migrating():
        return
    with FileLock(settings.LIBRARY / "opening.lock"):
        if connection.vendor == "sqlite":
            connection.cursor().execute("PRAGMA journal_mode=WAL")
        call_command("migrate", verbosity=0, skip_checks=True)


def _needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    if set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
        raise Refusal(f"The library in {settings.LIBRARY} was made by a newer Sightline. Upgrade to open it.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
