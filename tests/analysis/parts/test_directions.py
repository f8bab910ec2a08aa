import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.parts.directions import best_diagonals, direction_shares, uprights
from analysis.parts.sweep import line_means
from analysis.picture import Picture
from tests.analysis.arrangements import HEIGHT, WIDTH, slope, trunks
from tests.cast import seascape


@settings(max_examples=15)
@given(steepness=st.floats(20, 65), rising=st.booleans())
def test_a_diagonal_is_traced_from_edge_to_edge(steepness, rising):
    degrees = steepness if rising else -steepness
    found, other = best_diagonals(Picture(slope(degrees)))[:: 1 if rising else -1]
    left, right = found.line
    assert math.degrees(math.atan2((left.y - right.y) * HEIGHT, (right.x - left.x) * WIDTH)) == pytest.approx(
        degrees, abs=4
    )
    assert all(min(x, y, 1 - x, 1 - y) == pytest.approx(0, abs=1e-6) for x, y in found.line)
    assert found.strength > 0.5 > other.strength


def test_a_graded_sky_has_no_diagonal():
    sky = np.linspace(0, 255, HEIGHT).astype(np.uint8)[:, None].repeat(WIDTH, 1)
    assert max(diagonal.strength for diagonal in best_diagonals(Picture(sky))) < 0.15


def test_edges_count_for_their_own_direction():
    drawings = seascape(), slope(45), trunks(), slope(-45)
    assert [direction_shares(Picture(drawing)).argmax() for drawing in drawings] == [0, 1, 2, 3]


def test_uprights_are_counted_apart():
    assert uprights(Picture(trunks())).min() > 0.7
    assert (uprights(Picture(seascape().rotate(90, expand=True))) > 0.5).sum() == 1


def test_a_sweep_peaks_on_the_line_and_counts_nothing_beyond_the_frame():
    plane = np.eye(9)[None, ::-1]
    falling, level, rising = line_means(plane, np.array([-9, 0, 9]))[0]
    assert (falling[4], level[4], rising[4]) == pytest.approx((1 / 9, 1 / 9, 1))
    assert line_means(np.ones((1, 9, 9)), np.array([9, 900]))[0, :, 0] == pytest.approx((5 / 9, 1 / 9))
