"""What `templates/studies/chart.html` draws. Places are in hundredths of the plot, from its top left.

So a chart takes any size, while its text, dots and strokes keep theirs.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.utils.safestring import SafeString, mark_safe

from analysis.drawing.overlay import SERIES

GREY = "#a3a3a3"


def colour(index: int) -> str:
    return SERIES[index % len(SERIES)]


@dataclass(slots=True)  # Thousands are made at a time, and frozen ones take thrice as long.
class Dot:
    x: float
    y: float
    colour: str
    radius: float = 4.5  # Screen pixels.
    photo: int | None = None  # Shown while the pointer is on the dot.


@dataclass(frozen=True)
class Line:
    points: Iterable[Sequence[float]]
    colour: str
    dashed: bool = False
    weight: float = 2

    @property
    def path(self) -> str:
        return " ".join(f"{x:.2f},{y:.2f}" for x, y in self.points)


@dataclass(frozen=True)
class Pin:
    """A labelled point that is a link."""

    x: float
    y: float
    label: str
    href: str
    chosen: bool
    label_y: float  # It may lie lower, to clear other labels.


@dataclass(frozen=True)
class Chart:
    label: str  # For those who cannot see it.
    dots: Sequence[Dot] = ()
    lines: Sequence[Line] = ()
    pins: Sequence[Pin] = ()
    columns: dict[float, str] = field(default_factory=dict)  # Grid lines and their labels, by place.
    rows: dict[float, str] = field(default_factory=dict)

    @property
    def circles(self) -> SafeString:
        """There may be thousands, which is too many for a template's loop."""
        return mark_safe(
            "".join(
                f'<circle cx="{dot.x:.2f}%" cy="{dot.y:.2f}%" r="{dot.radius:.1f}" fill="{dot.colour}"'
                + (f' data-photo="{dot.photo:d}"/>' if dot.photo else "/>")
                for dot in self.dots
            )
        )


def bars(shares: Iterable[tuple[str, float, str]]) -> list[tuple[str, float, str]]:
    """For `bars.html`: labels, lengths and figures, scaled so that the longest is 100."""
    rows = list(shares)
    longest = max((length for _, length, _ in rows), default=0) or 1
    return [(label, round(100 * length / longest, 1), figure) for label, length, figure in rows]
