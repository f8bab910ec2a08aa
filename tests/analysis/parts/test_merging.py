import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from skimage.measure import label

from analysis.parts.merging import RegionGraph, connected, merge_levels
from analysis.parts.watershed import MOST_BASINS, basins

seeds = st.integers(0, 2**32 - 1)


def lattice(values):
    """A region for each of a table of values."""
    index = np.arange(values.size).reshape(values.shape)
    pairs = np.vstack(
        [np.c_[index[:, :-1].ravel(), index[:, 1:].ravel()], np.c_[index[:-1].ravel(), index[1:].ravel()]]
    )
    regions = np.c_[np.ones(values.size), values.ravel()].astype(np.float32)
    return RegionGraph(regions, pairs.astype(np.int32), np.ones((len(pairs), 1), np.float32))


def difference(graph):
    means = graph.regions[:, 1] / graph.regions[:, 0]
    return np.abs(means[graph.pairs[:, 0]] - means[graph.pairs[:, 1]])


def test_the_most_alike_neighbours_merge_first_and_are_measured_again():
    assert merge_levels(lattice(np.array([[0, 2, 10, 11]])), difference).tolist() == [2, 9.5, 1]


@given(seeds, st.integers(1, 12), st.integers(2, 12))
def test_the_borders_above_any_level_are_closed(seed, rows, columns):
    random = np.random.default_rng(seed)
    graph = lattice(random.random((rows, columns)))
    levels = merge_levels(graph, difference)
    level = random.choice(levels)
    sides = connected(graph.pairs[levels <= level], rows * columns)[graph.pairs]
    assert ((sides[:, 0] != sides[:, 1]) == (levels > level)).all()


@given(seeds)
def test_connected_agrees_with_scipy(seed):
    pairs = np.random.default_rng(seed).integers(0, 30, (25, 2), np.int32)
    _, expected = connected_components(coo_array((np.ones(25), pairs.T), (30, 30)), directed=False)
    assert connected(pairs, 30).tolist() == expected.tolist()


@given(seeds, st.integers(1, 40), st.integers(1, 40))
def test_basins_are_whole_and_cover_the_relief(seed, rows, columns):
    found = basins(np.random.default_rng(seed).integers(0, 256, (rows, columns), np.uint8))
    assert found.min() == 0
    assert label(found + 1, connectivity=1).max() == len(np.unique(found)) == found.max() + 1


def test_basins_part_on_the_ridge():
    relief = np.tile(np.interp(np.arange(40), [0, 29, 39], [0, 200, 0]).astype(np.uint8), (5, 1))
    found = basins(relief)
    assert (found[:, :29] == 0).all()
    assert (found[:, 30:] == 1).all()


def test_a_fine_pattern_gives_a_bounded_number_of_basins():
    assert basins((np.indices((320, 320)).sum(0) % 2).astype(np.uint8)).max() < MOST_BASINS
