"""Time the commands that read a whole library, and how long a mark waits meanwhile.

    python -m benchmarks.upkeep LIBRARY SCRATCH_FOLDER

The library is changed. The scratch folder needs room for three copies of its database.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.harness import SIGHTLINE, Server, environment_for, serving


def measure(library: Path, arguments: list[str], server: Server | None = None) -> None:
    start, waits = time.perf_counter(), []
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([*SIGHTLINE, *arguments], env=environment_for(library), stdout=quiet, stderr=quiet)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        if server:
            asked = time.perf_counter()
            server.request("PATCH", "/api/photos", json={"ids": [1], "rating": len(waits) % 5 + 1})
            waits.append(1000 * (time.perf_counter() - asked))
        time.sleep(0.1)
    _, status, used = ended
    process.returncode = os.waitstatus_to_exitcode(status)
    print(
        f"{arguments[0]}: exit {process.returncode} after {time.perf_counter() - start:.0f} s, "
        f"{used.ru_utime + used.ru_stime:.0f} s of CPU, {used.ru_maxrss >> 10:,} MB"  # Linux counts in KB.
    )
    if waits:
        print(f"  a mark meanwhile: p95 {np.percentile(waits, 95):.0f} ms, longest {max(waits):.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("scratch", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.scratch) as folder:
        backup = f"{folder}/backup.sqlite3"
        with serving(options.library) as server:
            server.wait_until_idle()
            measure(options.library, ["backup", backup], server)
        measure(options.library, ["verify", "--quick"])  # A generated library has no files, so this exits with 1.
        measure(Path(folder, "restored"), ["restore", backup])


if __name__ == "__main__":
    main()
