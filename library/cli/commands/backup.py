"""Copy the library's database to one file; the server may keep running.

The copy holds every mark, keyword, gallery, name, account and analysis, but no picture file.
"""

import argparse
from pathlib import Path

from library.upkeep.backups import back_up, backup_folder, dated_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", nargs="?", type=Path, metavar="PATH", help="a new file, or a folder")


def run(options: argparse.Namespace) -> None:
    target = options.target or backup_folder()
    print(back_up(target / dated_name("backup") if target.is_dir() or not options.target else target))
