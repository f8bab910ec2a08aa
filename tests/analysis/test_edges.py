import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from analysis.edges import BLURS, KINDS, REGIONS, edge_map, find_edges
from analysis.picture import Picture

greys = arrays(np.uint8, st.tuples(st.integers(1, 40), st.integers(1, 40)), fill=st.integers(0, 255))


def sums(pixels):
    table = find_edges(Picture(pixels)).sums.reshape(len(REGIONS), len(KINDS))
    return {region: dict(zip(KINDS, row, strict=True)) for region, row in zip(REGIONS, table, strict=True)}


def white_above(row):
    pixels = np.zeros((100, 160), np.uint8)
    pixels[:row] = 255
    return pixels


def test_the_three_features_have_the_papers_lengths():
    edges = find_edges(Picture(white_above(10)))
    assert (len(edges.ratios), len(edges.sums), len(edges.blurred_sums), len(edges.vector)) == (5, 15, 105, 125)


def test_a_high_horizon_is_one_horizontal_edge_in_the_top_half():
    found = sums(white_above(10))
    assert found["whole"] == pytest.approx({"all": 1 / 100, "horizontal": 1 / 100, "vertical": 0}, abs=1e-6)
    assert found["top"] == pytest.approx(found["whole"])
    assert found["bottom"]["all"] == 0


def test_a_wall_is_one_vertical_edge_in_the_left_half():
    found = sums(white_above(10).T.copy())
    assert found["left"] == pytest.approx({"all": 1 / 100, "horizontal": 0, "vertical": 1 / 100}, abs=1e-6)
    assert found["right"]["all"] == 0


def test_ratios_compare_the_upper_and_lower_half_of_each_region():
    pixels = np.zeros((100, 160), np.uint8)
    pixels[5:10] = pixels[30:35] = pixels[80:85] = 255  # A bar in the first, second and fourth quarter.
    assert find_edges(Picture(pixels)).ratios == pytest.approx([2, 2, 2, 1, 0], abs=0.02)


def test_blur_removes_fine_stripes_but_keeps_an_outline():
    def by_level(pixels):
        return find_edges(Picture(pixels)).blurred_sums.reshape(len(BLURS), -1)[:, 0]

    stripes = by_level(np.tile(np.repeat(np.uint8([0, 255]), 4), (100, 20)))
    assert stripes[-1] < stripes[0] / 10
    assert by_level(white_above(50)) == pytest.approx(np.full(len(BLURS), 1 / 100), rel=0.01)


@pytest.mark.parametrize("shape", [(1, 1), (32, 640), (300, 200)])
def test_a_blank_has_no_edges_and_even_ratios(shape):
    picture = Picture(np.full(shape, 90, np.uint8))
    assert find_edges(picture).vector == pytest.approx([1] * 5 + [0] * 120, abs=1e-3)
    assert not edge_map(picture).any()


@given(greys)
def test_halves_add_up_to_the_whole(pixels):
    whole, left, right, top, bottom = find_edges(Picture(pixels)).sums.reshape(len(REGIONS), -1)
    assert left + right == pytest.approx(whole, abs=1e-6)
    assert top + bottom == pytest.approx(whole, abs=1e-6)


@given(greys)
def test_a_mirror_swaps_left_and_right(pixels):
    assert sums(pixels[:, ::-1].copy())["left"] == pytest.approx(sums(pixels)["right"], abs=1e-6)


def test_the_map_is_small_and_lights_the_edge_alone():
    drawn = edge_map(Picture(white_above(50)), 80)
    assert drawn.shape == (50, 80)
    assert np.flatnonzero(drawn.any(1)).tolist() == [24, 25]
    assert drawn.max() == 255
