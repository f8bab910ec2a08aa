"""Where the pipeline meets the composition index."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from django.conf import settings
from django.db import transaction

from analysis.embedding import signature_of
from analysis.scanning import load_scans
from analysis.step import Findings
from library.catalog.findings import load_findings
from library.catalog.models import Photo
from library.search.graph import current_graph
from library.search.table import current_table, store

BATCH = 100


def record(photo: Photo, findings: Findings) -> None:
    """Store what search needs of a photo. It is called inside the transaction that stores the findings."""
    store([photo.pk], signature_of(findings, photo.aspect)[:, None])


def bring_up_to_date() -> None:
    """Take what is new in the database into this process's index, and save that if it is worth it."""
    _start_once(settings.LIBRARY)
    current_graph().catch_up(current_table())


def audit(repair: bool) -> list[str]:
    """The problems of the signatures and of the saved graph."""
    problems = []
    if ids := _unindexed_ids():
        problems.append(f"{len(ids):,} analysed photos are missing from the composition index, such as photo {ids[0]}.")
    graph = current_graph()
    if graph.is_damaged():
        problems.append(f"The saved composition index, {graph.path}, is damaged.")
        if repair:
            graph.path.unlink()
    if repair and problems:
        restore_signatures()
        bring_up_to_date()
    return problems


def _unindexed_ids() -> list[int]:
    """Analysed photos whose signature is missing, damaged or in an older format."""
    analysed = np.fromiter(Photo.objects.filter(analysis=Photo.Analysis.DONE).values_list("id", flat=True), np.int64)
    return [int(photo_id) for photo_id in analysed[current_table().columns_of(analysed) < 0]]


def restore_signatures() -> None:
    """Make those signatures again from the stored findings, which needs no file."""
    ids = _unindexed_ids()
    for start in range(0, len(ids), BATCH):
        with transaction.atomic():
            photos = list(Photo.objects.filter(id__among=ids[start : start + BATCH]).only("width", "height"))
            findings = load_findings([photo.pk for photo in photos])
            for photo in photos:
                record(photo, findings[photo.pk])


@lru_cache(maxsize=1)
def _start_once(library: Path) -> None:
    restore_signatures()
    load_scans()
