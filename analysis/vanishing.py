"""The dominant vanishing point."""

from dataclasses import dataclass

from analysis.geometry import Point
from analysis.picture import Picture
from analysis.step import Step


@dataclass(frozen=True)
class Vanishing:
    point: Point | None = None  # May lie a little outside the frame.
    confidence: float = 0.0
    lines: tuple[tuple[Point, Point], ...] = ()  # The evidence, strongest first.


def find_vanishing(picture: Picture) -> Vanishing:
    return Vanishing()


STEP = Step("vanishing", 1, Vanishing, find_vanishing)
