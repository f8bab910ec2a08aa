"""How the frame is arranged."""

from dataclasses import dataclass, field

from analysis import attention, horizon, vanishing
from analysis.picture import Picture
from analysis.step import Step

TAGS = (
    "perspective",
    "horizon-high",
    "horizon-middle",
    "horizon-low",
    "subject-left",
    "subject-centre",
    "subject-right",
    "diagonal-rising",
    "diagonal-falling",
    "verticals",
    "pattern",
)


@dataclass(frozen=True)
class Layout:
    tags: tuple[str, ...] = ()  # Strongest first.
    scores: dict[str, float] = field(default_factory=dict)  # 0–1 for each of TAGS.


def find_layout(
    picture: Picture, perspective: vanishing.Vanishing, division: horizon.Horizon, looks: attention.Attention
) -> Layout:
    return Layout()


STEP = Step("layout", 1, Layout, find_layout, needs=(vanishing.STEP, horizon.STEP, attention.STEP))
