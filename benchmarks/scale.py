"""Time every page, API route and command on large libraries, worst last.

python -m benchmarks.scale --photos FOLDER_OF_PHOTOS --work SCRATCH_FOLDER [--sizes 10000 100000 1000000]
python -m benchmarks.scale --library LIBRARY [--only browse]
"""

import argparse
import pkgutil
import subprocess
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from benchmarks import probes
from benchmarks.harness import Timing, command, serving, timed

FEATURES = [module.name for module in pkgutil.iter_modules(probes.__path__)]


def generated(photos: Path, work: Path, sizes: list[int]) -> Iterator[Path]:
    """Libraries that an earlier run left in `work` are used again."""
    command(work / "seed", "import", photos)
    for size in sizes:
        library = work / str(size)
        if not library.exists():
            subprocess.run([sys.executable, "-m", "benchmarks.generate", work / "seed", library, str(size)], check=True)
        yield library


def measure(library: Path, features: list[str], importing: Path | None) -> list[Timing]:
    start = time.perf_counter()
    with serving(library) as server:
        print(f"\n{library}: first page after {time.perf_counter() - start:.1f} s")
        if importing:
            server.post("/api/imports/folder", {"path": str(importing)})
        modules = [import_module(f"{probes.__name__}.{name}") for name in features]
        timings = [timed(probe) for module in modules for probe in module.probes(server)]
        print(f"The web process holds {server.megabytes:.0f} MB.")
    return timings


def show(timings: list[Timing]) -> None:
    print(f"{'ms':<52}{'first':>8}{'median':>8}{'p95':>8}{'limit':>8}")
    for timing in sorted(timings, key=lambda timing: timing.p95_ms / timing.probe.limit_ms):
        figures = (timing.first_ms, timing.median_ms, timing.p95_ms, timing.probe.limit_ms)
        verdict = "  over" if timing.p95_ms > timing.probe.limit_ms else ""
        print(f"{timing.probe.name:<52}{''.join(f'{figure:8.0f}' for figure in figures)}{verdict}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--library", type=Path, help="a library to time, which will be changed")
    parser.add_argument("--photos", type=Path, help="a few hundred real photos to generate libraries from")
    parser.add_argument("--work", type=Path, help="where to keep generated libraries")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--only", nargs="+", choices=FEATURES, default=FEATURES)
    parser.add_argument("--importing", type=Path, metavar="FOLDER", help="time while this folder is imported")
    options = parser.parse_args()
    if not (options.library or (options.photos and options.work)):
        parser.error("give --library, or --photos and --work")
    for library in [options.library] if options.library else generated(options.photos, options.work, options.sizes):
        show(measure(library, options.only, options.importing))


if __name__ == "__main__":
    main()
