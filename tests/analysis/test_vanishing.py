import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from analysis.parts.rays import FAIR, SECTORS, rays
from analysis.picture import Picture
from analysis.vanishing import STEP, find_vanishing
from tests.analysis.arrangements import AWKWARD, photo, slope, trunks, with_and_without_backbone
from tests.cast import SIZE, ball, corridor, seascape

places = st.tuples(st.floats(0.15, 0.85), st.floats(0.25, 0.75))


def lane(x, y):
    """A track through rough grass, with no crisp edge."""
    width, height = SIZE
    image = Image.new("RGB", SIZE, (175, 200, 230))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, y * height, *SIZE), (70, 110, 50))
    for reach, colour in ((1.0, (115, 135, 70)), (0.4, (165, 145, 115)), (0.06, (110, 125, 75))):
        pen.polygon([(x * width, y * height), ((0.5 - reach) * width, height), ((0.5 + reach) * width, height)], colour)
    grain = np.random.default_rng(0).normal(0, 10, (height, width, 1)) * (np.arange(height) > y * height)[:, None, None]
    return Image.fromarray(np.clip(image.filter(ImageFilter.GaussianBlur(2.5)) + grain, 0, 255).astype(np.uint8))


@with_and_without_backbone
@settings(max_examples=6)
@given(places)
def test_a_corridor_is_placed_within_two_pixels(see, place):
    assert find_vanishing(see(corridor(*place))).point == pytest.approx(place, abs=2 / 640 + 0.5 / SIZE[1])


@with_and_without_backbone
@settings(max_examples=4)
@given(st.tuples(st.floats(0.3, 0.7), st.floats(0.3, 0.6)))
def test_a_soft_lane_is_found_and_follows_mirroring_and_resizing(see, place):
    image = lane(*place)
    x, y = find_vanishing(see(image)).point
    assert (x, y) == pytest.approx(place, abs=0.02)
    assert find_vanishing(see(ImageOps.mirror(image))).point == pytest.approx((1 - x, y), abs=0.01)
    for size in (360, 240), (1500, 1000):
        assert find_vanishing(see(image.resize(size))).point == pytest.approx((x, y), abs=0.01)


@with_and_without_backbone
def test_a_point_just_outside_the_frame_is_found(see):
    image = corridor(0.5, 0.5, (960, 320)).crop((0, 0, 466, 320))
    assert find_vanishing(see(image)).point == pytest.approx((480 / 466, 0.5), abs=0.01)


@with_and_without_backbone
@pytest.mark.parametrize("image", [seascape(), ball(), trunks(), slope(20), photo("chelsea"), photo("astronaut")])
def test_pictures_without_perspective_have_no_point(see, image):
    found = find_vanishing(see(image))
    assert (found.point, found.lines) == (None, ())
    assert found.confidence <= 0.5


@with_and_without_backbone
@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_awkward_pictures_have_no_point(see, name):
    found = find_vanishing(see(AWKWARD[name]))
    assert found.point is None
    assert 0 <= found.confidence <= 0.5


def test_the_lines_shown_aim_at_the_point():
    found = find_vanishing(Picture(corridor(0.3, 0.6)))
    first, second = (np.array(found.lines) - found.point).swapaxes(0, 1)
    misses = np.abs(first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]) / np.linalg.norm(first - second, axis=1)
    assert 12 <= len(misses) <= 20  # The corridor has 16 edges, each found at three scales.
    assert misses.max() < 0.02


def test_the_result_is_the_same_each_time_and_survives_storage():
    found = find_vanishing(Picture(corridor(0.3, 0.6)))
    assert found == find_vanishing(Picture(corridor(0.3, 0.6))) == STEP.unpack(STEP.pack(found))


@given(places)
@settings(max_examples=10)
def test_compiled_votes_equal_the_agreement_of_a_lone_ray(place):
    found = rays(Picture(slope(20)))
    ray = found.strongest(np.ones(len(found.lengths)), 1)
    for point in np.array(place), (ray.middles[0] + ray.directions[0] * ray.lengths[0]) / ray.frame + 0.01:
        vote = ray.weights[0] * ray.agreement(point, FAIR)[0]
        expected = (np.sqrt(vote + 0.002) + (SECTORS - 1) * np.sqrt(0.002)) / SECTORS
        assert ray.support(point[None], FAIR)[0] == pytest.approx(np.log(expected), abs=1e-4)
