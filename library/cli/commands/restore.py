"""Put a backup in the place of the library; the server may keep running.

Uploaded and fetched photos come back from the folder sightline-originals beside FILE. What is replaced is kept.
"""

import argparse
from pathlib import Path

from library.cli.output import FileProblems, remark
from library.cli.progress import counted
from library.sources.roots import check_roots, find_own_files_again
from library.upkeep.opening import open_library
from library.upkeep.restoring import restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("backup", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> int:
    problems = FileProblems("was not restored")
    if kept := restore(options.backup, problems, counted):
        remark(f"What the library held is kept in {kept}.")
    open_library()
    check_roots()  # The library's folder may not be the one that was backed up.
    find_own_files_again()
    remark("Restored. Passwords, tokens and share links are as they were at the time of the backup.")
    if problems.count:
        remark(f"Files that did not come back: {problems.count:,}.")
    return int(problems.count > 0)
