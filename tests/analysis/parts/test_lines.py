import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.parts.lines import lines, lines_by_scale
from analysis.picture import Picture


def divided(degrees, one=(40, 40, 40), other=(200, 200, 200), size=(480, 320)):
    """Two colours that meet on a line through the centre; and that line's normal."""
    normal = np.array([-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
    places = np.stack(np.meshgrid(*(np.arange(side) + 0.5 - side / 2 for side in size)), -1)
    share = np.clip(places @ normal / 2 + 0.5, 0, 1)[..., None]
    return Picture(np.rint(share * one + (1 - share) * other).astype(np.uint8)), normal


@given(st.floats(0, 360))
def test_an_edge_at_any_angle_is_one_long_segment_at_every_scale(degrees):
    picture, normal = divided(degrees)
    for found in lines_by_scale(picture):
        assert found.lengths[0] > 280
        assert np.abs((found.ends[0] - (240, 160)) @ normal).max() < 1
        assert abs(found.directions[0] @ normal) < 0.003


def test_an_edge_between_colours_of_one_brightness_is_found():
    picture, _ = divided(20, (200, 90, 90), (90, 146, 90))
    assert np.ptp(picture.grey) <= 1
    assert lines(picture).lengths[0] > 400


def test_a_circle_gives_short_chords_longest_first():
    y, x = np.indices((320, 320)) - 160
    found = lines(Picture(np.where(np.hypot(x, y) < 100, 220, 30).astype(np.uint8)))
    assert found.lengths[0] < 70
    assert found.lengths.sum() > 500
    assert (np.diff(found.lengths) <= 0).all()


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 1), (200, 300)])
def test_a_blank_has_no_lines(shape):
    assert [found.ends.shape for found in lines_by_scale(Picture(np.full(shape, 90, np.uint8)))] == [(0, 2, 2)] * 3
