"""Backing a library up, and restoring it. A backup is one SQLite file, whichever database the library is on."""

import secrets
import sqlite3
import tempfile
import time
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connections
from django.utils import timezone

from library.catalog.models import Preference
from library.errors import Refusal
from library.files import replacing
from library.pipeline.jobs import Progress, start_job
from library.pipeline.models import Crew, Job
from library.upkeep import databases

KEPT_OF_A_KIND = 5
DAILY = "Daily backup"
LIFE = "life"  # A preference that changes with each restore.


def backup_folder() -> Path:
    return Path(settings.LIBRARY, "backups")


def back_up(target: Path) -> Path:
    if target.exists():
        raise Refusal(f"{target} exists already. Name a new file, or a folder.")
    live = connections["default"]
    with replacing(target, durable=True) as draft:
        draft.touch(0o600)
        if live.vendor == "sqlite":
            databases.copy_sqlite(Path(live.settings_dict["NAME"]), draft)
        with databases.sqlite_file(draft) as copy:
            copy.cursor().execute("PRAGMA journal_mode=DELETE")  # One file, which opens on a read-only disk too.
            if live.vendor != "sqlite":
                databases.copy_schema(live, copy)
                databases.copy_rows(live, copy)
    return target


def dated_name(kind: str) -> str:
    return f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S-%f}"[:-3] + ".sqlite3"


def back_up_automatically(kind: str) -> Path:
    """Into the library's own folder, where only the newest few of each kind are kept."""
    made = back_up(backup_folder() / dated_name(kind))
    for old in _backups(kind)[:-KEPT_OF_A_KIND]:
        old.unlink()
    return made


def back_up_daily() -> None:
    """As a job, so that it slows no page and a failure shows on the status page."""
    recent = any(time.time() - path.stat().st_mtime < 24 * 3600 for path in _backups("daily"))
    earlier = Job.objects.filter(title=DAILY)
    if not recent and not earlier.filter(state__in=Job.UNFINISHED).exists():
        earlier.delete()
        start_job(daily_backup, DAILY)


def daily_backup(progress: Progress) -> None:
    back_up_automatically("daily")


def _backups(kind: str) -> list[Path]:
    return sorted(backup_folder().glob(f"{kind}-*.sqlite3"))


def restore(backup: Path) -> Path | None:
    """Replace the library's database. Returns where what it held has been kept. A running server starts afresh."""
    live = connections["default"]
    with tempfile.TemporaryDirectory(dir=settings.LIBRARY) as scratch:
        prepared = _prepared(backup, Path(scratch, "restored.sqlite3"))
        kept = _keep_what_is_there()
        if live.vendor == "sqlite":
            target = Path(live.settings_dict["NAME"])
            live.close()
            if not target.exists():
                target.touch(0o600)
            databases.copy_sqlite(prepared, target)
            live.cursor().execute("PRAGMA journal_mode=WAL")
        else:
            databases.migrate(live)
            with databases.sqlite_file(prepared) as source:
                databases.copy_rows(source, live)
    return kept


def _prepared(backup: Path, copy: Path) -> Path:
    """A copy of the backup that is sound, and at this version."""
    if not backup.is_file():
        raise Refusal(f"There is no file {backup}.")
    try:
        databases.copy_sqlite(backup, copy)
        with databases.sqlite_file(copy) as database:
            if Preference._meta.db_table not in database.introspection.table_names():
                raise Refusal(f"{backup} is not a Sightline backup.")
            if faults := databases.damage(database):
                raise Refusal(f"{backup} is damaged: {faults[0]}")
            if databases.pending_migrations(database):
                databases.migrate(database)
            Crew.objects.using(database.alias).all().delete()
            Preference.objects.using(database.alias).update_or_create(
                name=LIFE, defaults={"value": secrets.token_hex()}
            )
    except (sqlite3.Error, DatabaseError) as error:
        raise Refusal(f"{backup} cannot be restored: {error}.") from error
    return copy


def _keep_what_is_there() -> Path | None:
    live = connections["default"]
    try:
        if not live.introspection.table_names():
            return None
        databases.pending_migrations(live)
        return back_up(backup_folder() / dated_name("before-restore"))
    except (sqlite3.Error, DatabaseError) as error:
        if not databases.is_damage(error):
            raise
    live.close()
    aside = backup_folder() / dated_name("damaged")
    aside.parent.mkdir(exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{live.settings_dict['NAME']}{suffix}")).exists():
            part.rename(f"{aside}{suffix}")
    return aside
