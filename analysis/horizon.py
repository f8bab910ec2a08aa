"""The dominant horizontal division."""

from dataclasses import dataclass

from analysis.geometry import Point
from analysis.picture import Picture
from analysis.step import Step


@dataclass(frozen=True)
class Horizon:
    line: tuple[Point, Point] | None = None  # Where it meets the left and the right edge.
    confidence: float = 0.0

    @property
    def height(self) -> float | None:
        """From the top, at the middle of the frame."""
        return (self.line[0].y + self.line[1].y) / 2 if self.line else None


def find_horizon(picture: Picture) -> Horizon:
    return Horizon()


STEP = Step("horizon", 1, Horizon, find_horizon)
