"""Add folders and files to the library, where they are."""

import argparse
from pathlib import Path

from django.utils.module_loading import import_string

from library.catalog.models import File, Photo
from library.cli.output import remark
from library.cli.progress import ProgressLine
from library.pipeline.running import work_until_done
from library.sources.folder import start_import


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--no-analyze", action="store_true", help="stop after metadata and thumbnails")


def run(options: argparse.Namespace) -> None:
    for path in options.paths:
        start_import(path)
    work_until_done(ProgressLine(), analyse=not options.no_analyze)
    if not options.no_analyze:
        import_string("library.search.indexing.bring_up_to_date")()  # Slow to import, so only when it is needed.
    for file in File.objects.filter(state=File.State.FAILED).select_related("folder"):
        remark(f"{file.path}: {file.problem}")
    remark(f"{Photo.objects.present().count():,} photos in the library.")
