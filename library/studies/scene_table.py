"""Every photo's scene vector in this process's memory, kept current from the database."""

import threading
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np
from django.conf import settings

from analysis import content, scenes
from analysis.arrays import Floats, Integers
from analysis.scenes import Describer, SceneSpace
from library.catalog.findings import load_findings
from library.catalog.models import Counter, Photo
from library.catalog.models.photos import REVISION
from library.catalog.renditions import cache_folder
from library.files import replacing
from library.search.column_kinds import no_ids, read_integers

SAMPLE, CHUNK = 3000, 2000
RELEARN_GROWTH = 1.25
READS_WORTH_A_SNAPSHOT = 2000


@dataclass(frozen=True)
class SceneTable:
    """A photo keeps its row once it is in the trash or deleted: callers say which photos they mean."""

    ids: Integers = field(default_factory=no_ids)  # Rising.
    vectors: Floats = field(default_factory=lambda: np.zeros((0, 0), np.float32))
    space: SceneSpace | None = None
    learned_from: int = 0  # How many rows it had when the space was learned.
    revision: int = -1

    def rows_of(self, ids: Integers) -> Integers:
        """Of those that have one, in the order given."""
        return np.searchsorted(self.ids, ids[np.isin(ids, self.ids)])


@dataclass
class _Keeper:
    path: Path
    table: SceneTable | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=2)
def _keeper(library: Path, describer: Describer) -> _Keeper:
    return _Keeper(cache_folder() / f"scenes-{describer}-{content.STEP.stamp}.npz")


def current_table(describer: Describer) -> SceneTable:
    keeper = _keeper(settings.LIBRARY, describer)
    with keeper.lock:
        table = keeper.table or _load(keeper.path)
        if (revision := Counter.current(REVISION)) != table.revision:
            changed = np.sort(read_integers(Photo.objects.filter(revision__gt=table.revision), "id")[0])
            table = _caught_up(table, changed, describer, revision)
            if len(changed) >= READS_WORTH_A_SNAPSHOT:
                _save(table, keeper.path)
        keeper.table = table
        return table


def _caught_up(old: SceneTable, changed: Integers, describer: Describer, revision: int) -> SceneTable:
    if old.space is None:
        return _built(changed, describer, revision)
    ids, vectors = _read(changed, describer, old.space)
    known = np.isin(ids, old.ids)
    if len(old.ids) + np.count_nonzero(~known) > RELEARN_GROWTH * old.learned_from:
        return _built(np.union1d(old.ids, ids), describer, revision)
    old.vectors[old.rows_of(ids)] = vectors[known]
    if known.all():
        return SceneTable(old.ids, old.vectors, old.space, old.learned_from, revision)
    places = np.searchsorted(old.ids, ids[~known])
    grown = np.insert(old.ids, places, ids[~known]), np.insert(old.vectors, places, vectors[~known], axis=0)
    return SceneTable(*grown, old.space, old.learned_from, revision)


def _built(ids: Integers, describer: Describer, revision: int) -> SceneTable:
    sample: list[np.ndarray] = []
    for found in _materials(np.random.default_rng(0).permutation(ids), describer):
        if len(sample := sample + list(found.values())) >= SAMPLE:
            break
    if not sample:
        return SceneTable(revision=revision)
    space = scenes.learn_space(sample, describer)
    ids, vectors = _read(ids, describer, space)
    return SceneTable(ids, vectors, space, len(ids), revision)


def _read(ids: Integers, describer: Describer, space: SceneSpace) -> tuple[Integers, Floats]:
    read, vectors = [], [np.zeros((0, space.axes.shape[1]), np.float32)]
    for found in filter(None, _materials(ids, describer)):
        read += list(found)
        vectors.append(space.vectors(list(found.values())))
    return np.array(read, np.int32), np.vstack(vectors)


def _materials(ids: Integers, describer: Describer) -> Iterator[dict[int, np.ndarray]]:
    """A chunk at a time, by rising id."""
    for start in range(0, len(ids), CHUNK):
        findings = sorted(load_findings(ids[start : start + CHUNK].tolist(), [content.STEP]).items())
        found = ((id_, scenes.material(it[content.STEP], describer)) for id_, it in findings if content.STEP in it)
        yield {id_: material for id_, material in found if material is not None}


def _save(table: SceneTable, path: Path) -> None:
    if table.space:
        with suppress(OSError), replacing(path) as draft:  # It only shortens the next start.
            counts = [table.learned_from, table.revision]
            np.savez(draft, ids=table.ids, vectors=table.vectors, counts=counts, **vars(table.space))


def _load(path: Path) -> SceneTable:
    try:
        with np.load(path) as saved:
            space = SceneSpace(saved["codebook"], saved["mean"], saved["axes"])
            return SceneTable(saved["ids"], saved["vectors"], space, *saved["counts"].tolist())
    except (OSError, ValueError, EOFError, KeyError, zipfile.BadZipFile):
        return SceneTable()
