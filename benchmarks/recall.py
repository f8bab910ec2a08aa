"""How many of the first ten of an exhaustive ranking the shortlisted search finds, in a large library.

python -m benchmarks.recall LIBRARY
"""

import argparse
import json
import os
from importlib import import_module
from itertools import product
from pathlib import Path
from urllib.parse import urlencode

import django
import numpy as np

from benchmarks.queries import FILTERS, SETTINGS, SKETCHES

DEPTH = 10


def measure(rounds: int) -> None:
    composition, query, wishes = (
        import_module(f"library.search.{name}") for name in ("composition", "query", "wishes")
    )
    import_module("library.search.indexing").bring_up_to_date()
    random = np.random.default_rng(0)
    everyone = query.matching_ids(query.Query())
    analysed = np.intersect1d(everyone, import_module("library.search.table").current_table().ids)
    searches = {
        f"similar to {count}, {name}": lambda name=name, count=count: (
            {"like": ",".join(map(str, random.choice(analysed, count)))} | SETTINGS[name](random)
        )
        for name, count in (*product(SETTINGS, [1]), ("default", 5))
    } | {f"sketch, {name}": lambda name=name: {"sketch": json.dumps(SKETCHES[name](random))} for name in SKETCHES}
    print(f"{len(everyone):,} photos, {rounds} searches a line")
    for (name, params), (filtered, filters) in product(searches.items(), FILTERS.items()):
        among, shares = query.matching_ids(query.Query.parse(urlencode(filters))), []
        for _ in range(rounds):
            wish = wishes.parse_wish(urlencode(params()))
            _, found = composition.ranking(wish, among, DEPTH)
            # By score, since any of several photos that tie for tenth place will do.
            shares.append(np.mean(found >= composition.ranking(wish, among, DEPTH, len(everyone))[1].min() - 1e-6))
        print(f"{name + filtered:<44}{np.mean(shares):8.1%}   worst {min(shares):.0%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("--rounds", type=int, default=40)
    options = parser.parse_args()
    os.environ.update(SIGHTLINE_LIBRARY=str(options.library), DJANGO_SETTINGS_MODULE="library.settings")
    django.setup()
    measure(options.rounds)


if __name__ == "__main__":
    main()
