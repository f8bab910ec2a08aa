"""SymPaD's dictionary of primitive shapes, rebuilt from the description in Aslan et al. (2015)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from analysis.arrays import Bytes, Floats

PATCH = 15
VARIETIES = 32

# A shape's steepness is the least value plus an exponential variate of the given mean, by its kind of function.
LINEAR, QUADRATIC, CUBIC, QUARTIC = (0.3, 0.3), (0.04, 0.05), (0.01, 0.015), (0.0008, 0.0035)
EXPONENTIAL, PERIODIC = (0.15, 0.2), (0.3, 0.3)

Surface = Callable[[Floats, Floats], Floats]


@dataclass(frozen=True)
class Shape:
    name: str
    surface: Surface  # Of x and y, in pixels from the middle of the patch. Higher is lighter.
    steepness: tuple[float, float]

    def patches(self, random: np.random.RandomState) -> Bytes:
        """(VARIETIES, PATCH, PATCH): the logistic function of the surface, at angles spread round the circle."""
        y, x = np.indices((PATCH, PATCH), np.float64) - PATCH // 2
        angles = 2 * np.pi * (np.arange(VARIETIES) + random.uniform(size=VARIETIES)) / VARIETIES
        cos, sin = np.cos(angles)[:, None, None], np.sin(angles)[:, None, None]
        least, mean = self.steepness
        gains = least + random.exponential(mean, (VARIETIES, 1, 1))
        heights = gains * self.surface(x * cos + y * sin, y * cos - x * sin)
        return np.asarray(np.rint(127.5 * (1 + np.tanh(heights / 2))), np.uint8)


def _dark_and_light(dark: str, light: str, surface: Surface, steepness: tuple[float, float]) -> tuple[Shape, Shape]:
    return Shape(dark, surface, steepness), Shape(light, lambda x, y: -surface(x, y), steepness)


# The flat shape, the twenty-first, needs no prototype: it is a patch with no contrast.
DICTIONARY = (
    Shape("ramp", lambda x, y: x, LINEAR),
    *_dark_and_light("valley", "ridge", lambda x, y: x**2, QUADRATIC),
    *_dark_and_light("pit", "hill", lambda x, y: x**2 + y**2, QUADRATIC),
    *_dark_and_light("oval pit", "oval hill", lambda x, y: x**2 + y**2 / 4, QUADRATIC),
    Shape("saddle", lambda x, y: x**2 - y**2, QUADRATIC),
    *_dark_and_light("dark bend", "light bend", lambda x, y: x**2 / 4 + y, LINEAR),
    *_dark_and_light("dark corner", "light corner", lambda x, y: np.exp(x / 2) + np.exp(y / 2) - 2, EXPONENTIAL),
    Shape("terrace", lambda x, y: x**3, CUBIC),
    Shape("monkey saddle", lambda x, y: x**3 - 3 * x * y**2, CUBIC),
    *_dark_and_light("valley end", "ridge end", lambda x, y: x**2 + np.maximum(y, 0) ** 2, QUADRATIC),
    *_dark_and_light("dark cross", "light cross", lambda x, y: x**2 * y**2, QUARTIC),
    Shape("wave", lambda x, y: 8 * np.sin(0.6 * x), PERIODIC),
    Shape("stripes", lambda x, y: 8 * np.cos(0.9 * x), PERIODIC),
)
