"""Put a backup in the place of the library's database; the server may keep running."""

import argparse
from pathlib import Path

from library.cli.output import remark
from library.upkeep.backups import restore
from library.upkeep.opening import open_library


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("backup", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> None:
    if kept := restore(options.backup):
        remark(f"What the library held is kept in {kept}.")
    open_library()
    remark("Restored. Passwords, tokens and share links are as they were at the time of the backup.")
