"""A progress bar for work that can also run as a job."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def photo_bar() -> Iterator[Callable[[int, int], None]]:
    """Yields a function that takes how many are done, of how many. It is drawn in a terminal only."""
    with tqdm(unit=" photos", disable=None, leave=False) as bar:

        def report(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield report
