from datetime import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from library.catalog.keywords import keyword_at, tag
from library.catalog.models import Photo, Preference
from library.search import column_store
from library.search.column_kinds import no_ids, reordered
from library.search.columns import Columns
from library.search.query import Query
from library.search.sorting import ordered_ids
from tests.cast import make_photo


@given(st.dictionaries(st.integers(0, 309), st.integers(0, 5), max_size=8))
def test_moving_a_few_photos_gives_the_order_that_sorting_would(changes):
    keys = np.random.default_rng(0).integers(0, 6, 310)
    order = reordered(no_ids(), keys, np.arange(300))
    moved = np.array(list(changes), np.int32)
    keys[moved] = list(changes.values())
    assert reordered(order, keys, moved).tolist() == sorted({*range(300), *changes}, key=lambda id_: (keys[id_], id_))


def test_catching_up_reads_only_what_has_changed(db):
    first, *_ = (make_photo() for _ in range(3))
    columns = Columns()
    assert (columns.catch_up(), columns.catch_up()) == (3, 0)
    Photo.objects.filter(pk=first.pk).change(width=123)
    assert columns.catch_up() == 1
    assert columns["width"][first.pk] == 123


@pytest.fixture
def snapshot(db, monkeypatch):
    """Two photos in a snapshot, and a process that has yet to read it."""
    monkeypatch.setattr(column_store, "READS_WORTH_A_SNAPSHOT", 1)
    monkeypatch.setattr(column_store, "SHARE_WORTH_A_SNAPSHOT", 0)
    photos = [make_photo(title="Harbour", taken=datetime(2020, 1, day)) for day in (1, 2)]
    tag([photos[0].pk], keyword_at("boats"))
    column_store.keep_warm()
    column_store._Store.folder = None
    return [photo.pk for photo in photos]


def test_a_process_starts_from_the_snapshot_and_catches_up(snapshot):
    Photo.objects.update(title="")  # No revision, so only the snapshot can know the old titles.
    newer = make_photo(title="Harbour", taken=datetime(2020, 1, 1, 12))
    assert ordered_ids(Query.parse("q=harbour")).tolist() == [snapshot[1], newer.pk, snapshot[0]]
    assert ordered_ids(Query.parse("q=boats")).tolist() == snapshot[:1]


@pytest.mark.parametrize("harm", ["cut short", "another database's"])
def test_a_snapshot_that_cannot_be_trusted_is_passed_over(snapshot, library_folder, harm):
    Photo.objects.update(title="Hills")
    path = library_folder / "cache/columns.npz"
    if harm == "cut short":
        path.write_bytes(path.read_bytes()[:900])
    else:
        Preference.objects.all().delete()
    assert len(ordered_ids(Query.parse("q=hills"))) == 2
