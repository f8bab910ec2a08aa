import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from analysis.parts.palette import MOST_COLOURS, find_palette
from analysis.picture import Picture


def test_colours_come_largest_first_and_a_small_accent_is_kept():
    image = Image.new("RGB", (320, 320), "#2060c0")
    image.paste("#e0d0a0", (0, 240, 320, 320))
    image.paste("#d01010", (40, 40, 120, 80))
    palette = find_palette(Picture(image))
    assert [swatch.colour for swatch in palette] == ["#2060c0", "#e0d0a0", "#d01010"]
    assert [swatch.share for swatch in palette] == pytest.approx([23 / 32, 8 / 32, 1 / 32])


@given(st.tuples(*[st.integers(0, 255)] * 3))
def test_one_colour_is_its_own_palette(colour):
    (swatch,) = find_palette(Picture(Image.new("RGB", (3, 2), colour)))
    assert ImageColor.getrgb(swatch.colour) == pytest.approx(colour, abs=3)


@given(seed=st.integers(0, 999), side=st.integers(1, 12))
def test_shares_cover_the_frame(seed, side):
    palette = find_palette(Picture(np.random.default_rng(seed).integers(0, 256, (side, side, 3), np.uint8)))
    assert len(palette) <= MOST_COLOURS
    assert sum(swatch.share for swatch in palette) == pytest.approx(1)
