"""Where the pipeline meets the composition index."""

from analysis.step import Findings
from library.catalog.models import Photo


def record(photo: Photo, findings: Findings) -> None:
    """Store what search needs of a photo. It is called inside the transaction that stores the findings."""


def bring_up_to_date() -> None:
    """Take what is new in the database into this process's index, and save that if it is worth it."""
