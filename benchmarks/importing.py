"""Time imports: the first thumbnails, memory as a folder grows, a rescan, and the cost of one more photo.

    python -m benchmarks.importing FOLDER_OF_CAMERA_JPEGS [--files 100000]

The large folders hold hard links to the JPEGs, so they take no room. The rescan is of rows that the scan made and
this script marks as read, which spares decoding 100,000 files first.
"""

import argparse
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import psutil

from benchmarks.harness import SIGHTLINE, command, environment_for

LINKS_A_FILE = 1000  # File systems limit them.


def distinct_copies(originals: list[Path], folder: Path, count: int) -> list[Path]:
    folder.mkdir(parents=True)
    paths = [folder / f"{index}.jpg" for index in range(count)]
    for index, path in enumerate(paths):
        path.write_bytes(originals[index % len(originals)].read_bytes() + os.urandom(16))
    return paths


def linked_tree(seeds: list[Path], top: Path, count: int, a_folder: int) -> Path:
    for index in range(count):
        folder = top / f"{index // a_folder:05}"
        if index % a_folder == 0:
            folder.mkdir(parents=True)
        (folder / f"IMG_{index:06}.jpg").hardlink_to(seeds[index % len(seeds)])
    return top


def sql(library: Path, statement: str) -> int:
    with closing(sqlite3.connect(library / "library.sqlite3", timeout=60)) as database, database:
        return int((database.execute(statement).fetchone() or [0])[0])


def first_import(library: Path, folder: Path) -> tuple[float, float]:
    """Seconds from the command's start to five thumbnails, and the largest process's MB until all files are listed."""
    command(library, "list")  # Creates it.
    arguments = [*SIGHTLINE, "import", str(folder), "--no-analyze"]
    start, first, peak = time.perf_counter(), 0.0, 0
    with psutil.Popen(arguments, env=environment_for(library), stderr=subprocess.DEVNULL) as process:
        while not first or not sql(library, "SELECT count(*) FROM pipeline_job WHERE state = 'done'"):
            time.sleep(0.05)
            if process.poll():
                sys.exit("The import failed.")
            if not first and sql(library, "SELECT count(*) FROM catalog_photo") >= 5:
                first = time.perf_counter() - start
            with suppress(psutil.Error):
                peak = max(peak, *(member.memory_info().rss for member in (process, *process.children(recursive=True))))
        with suppress(psutil.NoSuchProcess):
            process.send_signal(signal.SIGTERM)
    return first, peak / 2**20


def cost(action: Callable[[], object]) -> tuple[float, float]:
    """Seconds of wall clock, and of CPU in child processes."""
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    action()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - start, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--files", type=int, default=100_000)
    options = parser.parse_args()
    originals = sorted(options.data.glob("*.[jJ][pP][gG]")) or sys.exit(f"{options.data} holds no JPEG.")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        seeds = distinct_copies(originals, scratch / "seeds", max(100, options.files // LINKS_A_FILE))
        for count, a_folder in ((options.files // 100, 100), (options.files, 100), (options.files, options.files)):
            library, tree = scratch / "library", linked_tree(seeds, scratch / "tree", count, a_folder)
            first, megabytes = first_import(library, tree)
            sql(library, "UPDATE catalog_file SET state = 1, photo_id = coalesce(photo_id, 1)")
            wall, cpu = cost(lambda: command(library, "import", tree, "--no-analyze"))  # noqa: B023
            print(
                f"{count:,} files, {a_folder:,} a folder: first thumbnails in {first:.1f} s, "
                f"largest process {megabytes:.0f} MB, rescan {wall:.1f} s ({cpu:.1f} s of CPU)",
                flush=True,
            )
            shutil.rmtree(library)
            shutil.rmtree(tree)
        command(scratch / "library", "list")
        few, many = (
            cost(lambda: command(scratch / "library", "import", *paths, "--no-analyze"))[1]  # noqa: B023
            for paths in (seeds[:10], seeds[10:100])
        )
        print(f"One more photo: {1000 * (many - few) / 80:.0f} ms of CPU")


if __name__ == "__main__":
    main()
