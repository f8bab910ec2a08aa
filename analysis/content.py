"""What the picture shows, as the backbone sees it."""

from dataclasses import dataclass

import numpy as np

from analysis import backbone
from analysis.arrays import Floats
from analysis.picture import Picture
from analysis.step import Step


@dataclass(frozen=True)
class Content:
    vector: Floats | None = None  # (384,) of unit length; None while the backbone is missing.


def find_content(picture: Picture) -> Content:
    features = backbone.features(picture)
    if features is None:
        return Content()
    return Content((features.summary / np.linalg.norm(features.summary)).astype(np.float16))


STEP = Step("content", 1, Content, find_content, models=(backbone.MODEL,))
