"""Where people will look, the subject, and the quiet areas."""

from dataclasses import dataclass

import numpy as np

from analysis import backbone
from analysis.arrays import Bytes
from analysis.geometry import Box
from analysis.picture import Picture
from analysis.step import Step


@dataclass(frozen=True)
class Subject:
    box: Box
    mask: Bytes  # 0–255: how surely each cell is part of the subject.
    strength: float  # 0–1: how clearly one subject stands out.


@dataclass(frozen=True)
class Attention:
    """Each map is a small grid stretched over the whole frame."""

    heat: Bytes  # 255 where people look most.
    quiet: Bytes  # 255 where text could lie: plain, and not looked at.
    subject: Subject | None = None


def find_attention(picture: Picture) -> Attention:
    return Attention(np.zeros((1, 1), np.uint8), np.zeros((1, 1), np.uint8))


STEP = Step("attention", 1, Attention, find_attention, models=(backbone.MODEL,))
