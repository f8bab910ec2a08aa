"""The HNSW graph of default composition vectors: a cache that follows the table, and that a search can do without."""

import atexit
import logging
import threading
import time
import zlib
from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile

import hnswlib
import numpy as np
from filelock import FileLock

from analysis import signature as fields
from analysis.arrays import Floats, Integers
from analysis.likeness import DEFAULT
from library.catalog.renditions import cache_folder
from library.files import replacing
from library.search.table import FORMAT, Table

logger = logging.getLogger(__name__)

LINKS, BUILD_EFFORT = 16, 80
BATCH = 500
MOST_BEHIND = 500  # Up to this many photos that the graph lacks are simply added to each shortlist.
SAVE_EVERY_SECONDS = 600
JITTER = 1e-3  # Many identical vectors would link only to each other, and cut the graph in two.
_DAMAGE = (OSError, ValueError, KeyError, EOFError, BadZipFile, RuntimeError)


class Graph:
    def __init__(self, folder: Path) -> None:
        name = f"{zlib.crc32(DEFAULT.vectors(np.ones(fields.WIDTH)).tobytes(), FORMAT):08x}"
        self.path, self.notes_path = folder / f"{name}.hnsw", folder / f"{name}.npz"
        self._index: hnswlib.Index | None = None
        self._digests: Integers = np.zeros(0, np.int64)  # By photo id: of the vector that the graph holds, or 0.
        self._revision = 0  # Of the table that it last caught up with.
        self._unsaved, self._saved_at, self._opened_at = False, -np.inf, 0.0
        self._updating = threading.Lock()
        self._using = threading.Lock()  # hnswlib cannot add while it searches.
        # Python would end a thread that is inside hnswlib in a way that aborts the process.
        atexit.register(self._using.acquire, timeout=5)

    def shortlist(self, table: Table, targets: Floats, size: int) -> Integers | None:
        """The columns nearest to each of `targets` (WIDTH, targets); None while the graph cannot say."""
        if not self._using.acquire(blocking=False):
            return None
        try:
            behind = np.flatnonzero(table.revisions > self._revision)
            if self._index is None or len(behind) > MOST_BEHIND:
                return None
            ids, _ = self._index.knn_query(DEFAULT.vectors(targets), size, num_threads=1)
        except RuntimeError:  # It reached fewer than `size`.
            return None
        finally:
            self._using.release()
        return np.union1d(table.known_columns(ids.ravel()), behind)

    def catch_up(self, table: Table) -> None:
        with self._updating:
            if self._index is None:
                self._open()
            if table.revision > self._revision:
                changed = np.flatnonzero(table.revisions > self._revision)
                for start in range(0, len(changed), BATCH):
                    self._add(table, changed[start : start + BATCH])
                    if time.monotonic() - max(self._saved_at, self._opened_at) > SAVE_EVERY_SECONDS:
                        self._save()
                self._revision = table.revision
            due = time.monotonic() - self._saved_at > SAVE_EVERY_SECONDS
            if due and table.count and (self._unsaved or not self.path.is_file()):
                self._save()

    def _add(self, table: Table, columns: Integers) -> None:
        """Digests, not revisions, say what is new, so a saved graph is right even after a backup is restored."""
        assert self._index is not None
        ids, levels = table.ids[columns], table.signatures[DEFAULT.rows[:, None], columns]
        digests = np.array([1 + zlib.crc32(row) for row in np.ascontiguousarray(levels.T)])
        if (lacking := len(table.column_by_id) - len(self._digests)) > 0:
            self._digests = np.pad(self._digests, (0, lacking))
        new = self._digests[ids] != digests
        if new.any():
            vectors = DEFAULT.vectors(table.at(columns[new]))
            vectors += np.random.default_rng(ids[0]).normal(0, JITTER, vectors.shape)
            with self._using:
                if (needed := self._index.element_count + len(vectors)) > self._index.max_elements:
                    self._index.resize_index(max(needed, table.count) * 9 // 8)
                self._index.add_items(vectors, ids[new], num_threads=1)
            self._digests[ids], self._unsaved = digests, True

    def _open(self) -> None:
        index = hnswlib.Index("l2", len(DEFAULT.rows))
        try:
            with self._file_lock():
                digests = self._saved_digests()
                index.load_index(str(self.path))
            self._digests = digests
        except _DAMAGE as error:
            if self.path.exists():
                logger.warning("The composition index is damaged (%s), and is being built again.", error)
            index = hnswlib.Index("l2", len(DEFAULT.rows))
            index.init_index(BATCH, LINKS, BUILD_EFFORT)
        self._index, self._opened_at = index, time.monotonic()

    def is_damaged(self) -> bool:
        """Whether the saved graph is. One that is missing is only not built yet."""
        try:
            with self._file_lock():
                self._saved_digests()
        except _DAMAGE:
            return self.path.exists()
        return False

    def _saved_digests(self) -> Integers:
        with np.load(self.notes_path) as notes:
            # hnswlib would load a damaged file, and crash on it later.
            if notes["checksum"] != _checksum(self.path):
                raise ValueError("its checksum differs")
            return np.asarray(notes["digests"])

    def _save(self) -> None:
        assert self._index is not None
        self._saved_at = time.monotonic()
        try:
            with self._file_lock(), replacing(self.notes_path) as notes, replacing(self.path) as draft:
                self._index.save_index(str(draft))
                if draft.stat().st_size != self._index.index_file_size():  # hnswlib does not report a failure.
                    raise OSError("it was written only in part")
                np.savez(notes, digests=self._digests, checksum=_checksum(draft))
            for outdated in self.path.parent.glob("[0-9a-f]*.*"):
                if outdated.stem != self.path.stem:
                    outdated.unlink(missing_ok=True)
            self._unsaved = False
        except OSError as error:
            logger.warning("The composition index could not be saved: %s", error)

    def _file_lock(self) -> FileLock:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        return FileLock(self.path.with_name("lock"))


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(2**22):
            checksum = zlib.crc32(block, checksum)
    return checksum


_graph_in = lru_cache(maxsize=1)(Graph)


def current_graph() -> Graph:
    return _graph_in(cache_folder() / "index")
