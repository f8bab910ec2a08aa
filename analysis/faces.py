"""Where the faces are."""

from dataclasses import dataclass

from analysis.geometry import Box, Point
from analysis.picture import Picture
from analysis.step import Step


@dataclass(frozen=True)
class Face:
    box: Box
    confidence: float
    landmarks: tuple[Point, ...] = ()  # Eyes, nose, corners of the mouth, each pair left to right; or none.


@dataclass(frozen=True)
class Faces:
    faces: tuple[Face, ...] = ()  # Largest first.


def find_faces(picture: Picture) -> Faces:
    return Faces()


STEP = Step("faces", 1, Faces, find_faces)
