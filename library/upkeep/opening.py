"""Creating or upgrading a library before it is used."""

import shutil
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connections
from filelock import FileLock

from library.catalog.models import Preference
from library.errors import Refusal
from library.upkeep import databases
from library.upkeep.backups import LIFE, back_up_automatically, backup_folder

MOVED = "moved-to-postgresql.sqlite3"
# They are named by the content that they show, so they hold for any state of the database.
RENDITION_CACHES = ("thumbnail", "preview", "full")


def open_library() -> None:
    live = connections["default"]
    if live.vendor == "sqlite":
        _check_file(Path(live.settings_dict["NAME"]))
    try:
        if databases.pending_migrations(live):
            _upgrade()
        if current_life() != (_life_marker().read_text() if _life_marker().exists() else ""):
            forget_derived_caches()
            _life_marker().write_text(current_life())
    except DatabaseError as error:
        advice = f" {_restore_advice()}" if databases.is_damage(error) else ""
        raise Refusal(f"The library's database cannot be opened: {error}.{advice}") from error


def current_life() -> str:
    """Changes when a backup is restored, after which all that was derived from the database is void."""
    return str(Preference.read(LIFE, ""))


def forget_derived_caches() -> None:
    cache = _life_marker().parent
    cache.mkdir(exist_ok=True)
    for entry in cache.iterdir():
        if entry.is_file():
            entry.unlink(missing_ok=True)
        elif entry.name not in RENDITION_CACHES:
            shutil.rmtree(entry, ignore_errors=True)


def _life_marker() -> Path:
    return Path(settings.LIBRARY, "cache", LIFE)


def _restore_advice() -> str:
    return f"`sightline restore FILE` brings back one of the backups in {backup_folder()}."


def _check_file(path: Path) -> None:
    """Never start an empty library in the place of one that has gone astray."""
    if path.exists():
        return
    if (settings.LIBRARY / MOVED).exists():
        raise Refusal("This library has moved to PostgreSQL. Set DATABASE_URL.")
    if any(backup_folder().glob("*.sqlite3")):
        raise Refusal(f"{path} is missing. If the library is on PostgreSQL, set DATABASE_URL. {_restore_advice()}")
    path.touch(0o600)


def _upgrade() -> None:
    live = connections["default"]
    with FileLock(settings.LIBRARY / "opening.lock"):
        if not databases.pending_migrations(live):
            return  # Another process was first.
        if Preference._meta.db_table in live.introspection.table_names():
            back_up_automatically("before-upgrade")
        if live.vendor == "sqlite":
            live.cursor().execute("PRAGMA journal_mode=WAL")
        databases.migrate(live)
