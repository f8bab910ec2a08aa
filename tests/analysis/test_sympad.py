import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import data

from analysis.parts.shape_dictionary import DICTIONARY, PATCH
from analysis.picture import Picture
from analysis.sympad import FLAT, RANKS, SCALES, SHAPES, find_sympad


def described(pixels):
    return find_sympad(Picture(np.ascontiguousarray(pixels)))


def test_the_dictionary_has_twenty_one_shapes():
    assert len(set(SHAPES)) == 21


@pytest.mark.parametrize("shape", DICTIONARY, ids=lambda shape: shape.name)
def test_new_patches_of_a_shape_are_mostly_given_its_name(shape):
    patches = shape.patches(np.random.RandomState(99))
    names = [SHAPES[described(patch).shapes[PATCH // 2, PATCH // 2]] for patch in patches]
    assert max(names, key=names.count) == shape.name


def test_grain_is_flat():
    found = described(np.random.default_rng(0).normal(128, 2, (100, 100)).astype(np.uint8))
    assert (found.shapes == FLAT).all()
    assert not found.histogram.any()


def test_the_grid_says_where_the_texture_is():
    pixels = np.full((256, 256), 128, np.uint8)
    pixels[:50, 200:] = data.gravel()[:50, :56]
    textured = described(pixels).grid[..., FLAT] < 0.99
    assert np.argwhere(textured).tolist() == [[0, 3]]


def test_a_texture_is_known_again_elsewhere_turned_and_brighter():
    textures = [data.brick(), data.grass(), data.gravel()]
    known = np.array([described(texture[:200, :200]).histogram for texture in textures])
    for index, texture in enumerate(textures):
        other = described(np.rot90(np.minimum(texture[-200:, -200:], 235) + 20)).histogram
        assert np.abs(known - other).sum(1).argmin() == index


def test_a_small_picture_is_not_enlarged():
    assert described(data.gravel()[:20, :30]).shapes.shape == (20, 30)


@given(st.sampled_from([1, 2, 7, 32, 65, 640]), st.sampled_from([1, 3, 15, 200]))
def test_any_size_gives_valid_shares(width, height):
    found = described(np.random.default_rng(0).integers(0, 256, (height, width), np.uint8))
    assert found.histogram.shape == (SCALES * RANKS * len(DICTIONARY),)
    assert found.histogram.min() >= 0
    assert found.histogram.sum() <= 1.0001
    assert found.grid.sum(2) == pytest.approx(np.ones((4, 4)))
