"""Photos a second through import and full analysis, with one worker, two, and the default number.

    python -m benchmarks.throughput FOLDER_OF_CAMERA_JPEGS

Each figure is from a long run less a short one, so that start-up cancels.
"""

import argparse
import os
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.harness import command
from benchmarks.importing import cost, distinct_copies

FEW, MANY = 24, 324


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    originals = sorted(parser.parse_args().data.glob("*.[jJ][pP][gG]"))
    for workers in ("1", "2", ""):
        os.environ["SIGHTLINE_WORKERS"] = workers
        with tempfile.TemporaryDirectory() as name:
            library, seconds = Path(name, "library"), []
            command(library, "list")
            for count in (FEW, MANY):
                copies = distinct_copies(originals, Path(name, str(count)), count)
                seconds.append(cost(partial(command, library, "import", copies[0].parent))[0])
        print(f"Workers: {workers or 'default'}; photos a second: {(MANY - FEW) / (seconds[1] - seconds[0]):.1f}")


if __name__ == "__main__":
    main()
