import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from analysis.geometry import Point
from analysis.horizon import Horizon, find_horizon
from tests.analysis.arrangements import HEIGHT, WIDTH, photo, slope, trunks, with_and_without_backbone
from tests.cast import ball, seascape


@with_and_without_backbone
@settings(max_examples=8)
@given(height=st.floats(0.2, 0.8), degrees=st.floats(-8, 8))
def test_height_and_tilt_are_measured_at_any_size_and_in_a_mirror(see, height, degrees):
    image = slope(degrees, height)
    for seen, tilt in ((image, degrees), (ImageOps.mirror(image), -degrees), (image.reduce(2), degrees)):
        found = find_horizon(see(seen))
        assert found.height == pytest.approx(height, abs=0.01)
        assert found.tilt(WIDTH / HEIGHT) == pytest.approx(tilt, abs=0.5)


@with_and_without_backbone
def test_a_level_horizon_has_no_tilt_at_all(see):
    assert find_horizon(see(seascape(0.7))).tilt(1.5) == 0


@with_and_without_backbone
def test_a_slight_tilt_is_not_taken_for_level(see):
    assert find_horizon(see(slope(-0.6, 0.615).reduce(2))).tilt(1.5) == pytest.approx(-0.6, abs=0.25)


@with_and_without_backbone
def test_a_horizon_is_found_behind_what_interrupts_it(see):
    image = seascape(0.4)
    ImageDraw.Draw(image).polygon([(300, 60), (300, 170), (360, 170)], "white")
    assert find_horizon(see(image)).height == pytest.approx(0.4, abs=0.01)


@with_and_without_backbone
@pytest.mark.parametrize("draw", [ball, trunks, lambda: slope(40), lambda: photo("gravel"), lambda: photo("chelsea")])
def test_other_pictures_have_none(see, draw):
    assert find_horizon(see(draw())) == Horizon()


@with_and_without_backbone
def test_a_graded_sky_has_none(see):
    sky = np.linspace((40, 90, 180), (170, 205, 235), HEIGHT).astype(np.uint8)
    assert find_horizon(see(Image.fromarray(sky[:, None].repeat(WIDTH, 1)))).line is None


def test_tilt_allows_for_the_frame_and_for_the_order_of_the_ends():
    ends = Point(0, 1), Point(1, 0)
    assert Horizon(ends).tilt(1) == Horizon(ends[::-1]).tilt(1) == pytest.approx(45)
    assert Horizon(ends).tilt(3**0.5) == pytest.approx(30)
    assert Horizon().tilt(1) is None
