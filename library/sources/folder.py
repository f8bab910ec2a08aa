"""Importing a folder in place."""

from pathlib import Path

from library.catalog.media.formats import PICTURE_SUFFIXES
from library.catalog.models import File, Folder
from library.errors import Refusal
from library.pipeline.jobs import Progress, start_job
from library.pipeline.models import Job


def start_import(path: Path) -> Job:
    if not path.exists():
        raise Refusal(f"{path} does not exist.")
    return start_job(scan, f"Import {path.resolve().name}", path=str(path.resolve()))


def scan(progress: Progress, path: str) -> None:
    for count, found in enumerate(Path(path).rglob("*") if Path(path).is_dir() else [Path(path)]):
        if found.suffix.lower() in PICTURE_SUFFIXES:
            folder, _ = Folder.objects.get_or_create(path=str(found.parent))
            status = found.stat()
            fields = {"size": status.st_size, "modified_ns": status.st_mtime_ns}
            File.objects.get_or_create(folder=folder, name=found.name, defaults=fields)
        progress.report(count)
