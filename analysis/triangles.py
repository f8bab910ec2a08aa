"""Triangles in a composition."""

from dataclasses import dataclass
from typing import Literal

from analysis.geometry import Point
from analysis.picture import Picture
from analysis.step import Step


@dataclass(frozen=True)
class Triangle:
    points: tuple[Point, Point, Point]  # End, apex, end.
    continuity: float
    area: float  # As a share of the frame.
    kind: Literal["contour", "scene", "faces"] = "contour"


@dataclass(frozen=True)
class Triangles:
    triangles: tuple[Triangle, ...] = ()  # Best first.


def find_triangles(picture: Picture) -> Triangles:
    return Triangles()


STEP = Step("triangles", 1, Triangles, find_triangles)
