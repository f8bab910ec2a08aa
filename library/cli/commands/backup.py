"""Back up the library; the server may keep running.

The database goes to one file, whose path is printed. It holds every mark, keyword, gallery, name, account and analysis.
Photos that were uploaded or fetched from Flickr go to the folder sightline-originals beside it, each only once.
Folders that were imported where they are stay yours to back up.
"""

import argparse
import os
from pathlib import Path

from django.conf import settings

from library.cli.output import FileProblems, remark
from library.cli.progress import counted
from library.sources.roots import own_folder
from library.upkeep import originals
from library.upkeep.backups import backing_up, backup_folder, damage_in, dated_name, room_needed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "target",
        nargs="?",
        metavar="PATH",
        help="a folder on another disk, or a new file (default: the library's backups/, for the database only)",
    )
    parser.add_argument("--database-only", action="store_true", help="leave out uploaded and fetched photos")


def run(options: argparse.Namespace) -> int:
    target, problems = _file_for(options.target), FileProblems("was not backed up")
    in_library = target.resolve().is_relative_to(settings.LIBRARY)
    with backing_up(target) as draft:
        damage = damage_in(draft)
        if not (options.database_only or in_library):
            _add_originals(draft, problems)
    print(target)
    if in_library and not options.database_only and own_folder().exists():
        remark("This holds the database only. Name a folder on another disk to back up uploaded photos too.")
    if damage:
        remark(f"The library's database is damaged, and so is this copy of it: {damage}")
    return int(bool(damage or problems.count))


def _file_for(given: str | None) -> Path:
    if not given:
        return backup_folder() / dated_name("backup")
    path = Path(given)
    return path / dated_name("backup") if path.is_dir() or given.endswith(os.sep) else path


def _add_originals(backup: Path, problems: FileProblems) -> None:
    store = originals.store_beside(backup)
    # Pictures must not take the room that the next copy of the database needs.
    kept = originals.keep(counted(originals.files_on_disk(problems)), store, problems, spare=room_needed())
    if count := originals.write_list(backup, originals.completed(kept, store)):
        remark(f"Uploaded and fetched files: {count:,}, in {store}. Keep that folder beside the backup.")
