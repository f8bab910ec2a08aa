"""Every photo's signature in this process's memory, kept current from the database."""

import mmap
import threading
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from django.conf import settings
from django.db import transaction
from numpy.typing import ArrayLike

from analysis import signature as fields
from analysis.arrays import Integers, Mask
from analysis.signature import Signatures
from library.catalog.models import Counter
from library.search.models import REVISION, StoredSignature

FORMAT = zlib.crc32(repr((fields.VERSION, fields.FIELDS)).encode())
BATCH = 2000


@transaction.atomic
def store(photo_ids: list[int], signatures: Signatures) -> None:
    revision = Counter.advance(REVISION)
    rows = [
        StoredSignature(photo_id=photo_id, revision=revision, format=FORMAT, data=signature.tobytes())
        for photo_id, signature in zip(photo_ids, signatures.T, strict=True)
    ]
    changing = ["revision", "format", "data"]
    StoredSignature.objects.bulk_create(rows, update_conflicts=True, unique_fields=["photo"], update_fields=changing)


@dataclass(frozen=True)
class Table:
    """A photo keeps its column for the life of the process, even once it is deleted: filters leave those out."""

    signatures: Signatures  # (WIDTH, room). The first `count` columns are in use.
    ids: Integers  # (count,)
    revisions: Integers  # (count,)
    column_by_id: Integers  # -1 where there is none, as in its last entry.
    revision: int

    @property
    def count(self) -> int:
        return len(self.ids)

    @property
    def in_use(self) -> Signatures:
        return self.signatures[:, : self.count]

    def columns_of(self, ids: ArrayLike) -> Integers:
        """-1 for a photo that has no signature."""
        return self.column_by_id.take(np.asarray(ids, np.int64), mode="clip")

    def known_columns(self, ids: ArrayLike) -> Integers:
        columns = self.columns_of(ids)
        return np.asarray(columns[columns >= 0])

    def mask_of(self, ids: ArrayLike) -> Mask:
        """For each column, whether it is one of these photos."""
        mask = np.zeros(self.count + 1, bool)  # Photos with no column mark the spare last entry.
        mask[self.columns_of(ids)] = True
        return mask[:-1]

    def at(self, columns: Integers) -> Signatures:
        return self.signatures.take(columns, axis=1)


EMPTY = Table(np.zeros((fields.WIDTH, 0), np.uint8), np.zeros(0, np.int64), np.zeros(0, np.int64), np.full(1, -1), 0)


class _Keeper:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.table = EMPTY


@lru_cache(maxsize=1)
def _keeper(library: Path) -> _Keeper:
    return _Keeper()


def current_table() -> Table:
    keeper = _keeper(settings.LIBRARY)
    with keeper.lock:
        revision = Counter.current(REVISION)
        if revision != keeper.table.revision:
            keeper.table = _caught_up(keeper.table, revision)
        return keeper.table


def _caught_up(old: Table, revision: int) -> Table:
    """Searches under way go on with `old`, which shares its signatures with the result while there is room."""
    newer = StoredSignature.objects.filter(revision__gt=old.revision, revision__lte=revision)
    changes = np.fromiter(newer.values_list("photo", "revision").iterator(BATCH), (np.int64, 2))
    signatures, count = old.signatures, old.count
    if (needed := count + np.count_nonzero(old.columns_of(changes[:, 0]) < 0)) > signatures.shape[1]:
        signatures = _with_room_for(2 * int(needed) + 1000)
        signatures[:, :count] = old.signatures[:, :count]
    ids, revisions = np.resize(old.ids, needed), np.resize(old.revisions, needed)
    column_by_id = np.full(max(len(old.column_by_id), changes[:, 0].max(initial=0) + 2), -1, np.int32)
    column_by_id[: len(old.column_by_id)] = old.column_by_id
    for batch_ids, batch in _read(np.sort(changes[:, 0])):
        known = column_by_id[batch_ids] >= 0
        signatures[:, column_by_id[batch_ids[known]]] = batch[known].T
        added = slice(count, count + int(np.count_nonzero(~known)))
        signatures[:, added], ids[added] = batch[~known].T, batch_ids[~known]
        column_by_id[ids[added]] = np.arange(added.start, added.stop)
        count = added.stop
    changes = changes[column_by_id[changes[:, 0]] >= 0]
    revisions[column_by_id[changes[:, 0]]] = changes[:, 1]
    return Table(signatures, ids[:count], revisions[:count], column_by_id, revision)


def _with_room_for(photos: int) -> Signatures:
    """Room that is not used yet takes no memory. With NumPy's huge pages, each field's spare end would."""
    return np.frombuffer(mmap.mmap(-1, fields.WIDTH * photos), np.uint8).reshape(fields.WIDTH, photos)


def _read(ids: Integers) -> Iterator[tuple[Integers, Signatures]]:
    """Ids and their signatures as rows. Those in another format, or damaged, are left for `indexing` to make again."""
    for start in range(0, len(ids), BATCH):
        stored = StoredSignature.objects.filter(photo__id__among=ids[start : start + BATCH].tolist())
        rows = stored.values_list("photo", "format", "data")
        whole = {photo_id: data for photo_id, format_, data in rows if (format_, len(data)) == (FORMAT, fields.WIDTH)}
        yield (
            np.array(list(whole), np.int64),
            np.frombuffer(b"".join(whole.values()), np.uint8).reshape(-1, fields.WIDTH),
        )
