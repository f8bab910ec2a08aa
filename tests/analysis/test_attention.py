import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageDraw, ImageOps

from analysis.attention import STEP, find_attention
from analysis.geometry import Box
from analysis.parts.subject import Subject
from tests.analysis.arrangements import AWKWARD, HEIGHT, WIDTH, photo, with_and_without_backbone, with_backbone
from tests.cast import ball, seascape

RADIUS = 0.2 * HEIGHT


def at(grid, x, y):
    return grid[int(y * grid.shape[0]), int(x * grid.shape[1])]


@with_and_without_backbone
@settings(max_examples=6)
@given(x=st.floats(0.22, 0.78), y=st.floats(0.3, 0.7))
def test_the_box_holds_the_subject_and_little_else(see, x, y):
    subject = find_attention(see(ball(x, y))).subject
    drawn = Box(x - RADIUS / WIDTH, y - RADIUS / HEIGHT, 2 * RADIUS / WIDTH, 2 * RADIUS / HEIGHT)
    assert subject.box.common_area(drawn) > 0.95 * drawn.area
    assert subject.box.overlap(drawn) > 0.7
    assert subject.centre == pytest.approx((x, y), abs=0.02)
    assert (at(subject.mask, x, y), at(subject.mask, 0.02, 0.02)) == (255, 0)


def test_people_look_at_a_face():
    heat = find_attention(with_backbone(photo("astronaut"))).heat
    row, column = np.unravel_index(heat.argmax(), heat.shape)
    assert (column / heat.shape[1], row / heat.shape[0]) == pytest.approx((0.44, 0.23), abs=0.07)
    assert heat.max() == 255


@with_and_without_backbone
def test_an_empty_scene_has_no_subject(see):
    assert find_attention(see(seascape(0.3))).subject is None
    assert find_attention(see(photo("gravel"))).subject is None


@with_and_without_backbone
def test_text_fits_on_plain_ground_but_not_on_the_subject_or_on_detail(see):
    image = ball(0.25, 0.5)
    for x in range(int(0.6 * WIDTH), WIDTH, 12):
        ImageDraw.Draw(image).line((x, 0.75 * HEIGHT, x, HEIGHT), "white", 3)
    quiet = find_attention(see(image)).quiet
    assert at(quiet, 0.8, 0.15) > 220
    assert at(quiet, 0.25, 0.5) < 30
    assert at(quiet, 0.8, 0.9) < 30


@with_and_without_backbone
@pytest.mark.parametrize("name", ["camera", "coffee"])
def test_the_subject_follows_a_mirror_and_ignores_size(see, name):
    image = photo(name)
    subject, mirrored, smaller = (
        find_attention(see(each)).subject for each in (image, ImageOps.mirror(image), image.reduce(2))
    )
    assert mirrored.centre == pytest.approx((1 - subject.centre.x, subject.centre.y), abs=0.03)
    assert smaller.centre == pytest.approx(subject.centre, abs=0.03)
    assert smaller.box.overlap(subject.box) > 0.8


@with_and_without_backbone
def test_the_stored_result_is_small_and_always_the_same(see):
    first, second = (STEP.pack(find_attention(see(photo("coffee")))) for _ in range(2))
    assert first == second
    assert len(first) < 4000


@with_and_without_backbone
def test_a_blank_draws_no_looks_and_is_quiet_all_over(see):
    looks = find_attention(see(AWKWARD["white"]))
    assert (looks.heat.max(), looks.quiet.min(), looks.subject) == (0, 255, None)


def test_an_empty_mask_has_its_centre_in_its_box():
    assert Subject(Box(0.2, 0.2, 0.2, 0.4), np.zeros((2, 2), np.uint8), 1).centre == pytest.approx((0.3, 0.4))
