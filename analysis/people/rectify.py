"""Turning and scaling a face so that its eyes, nose and mouth lie where every other face has them."""

from typing import cast

import cv2
import numpy as np

from analysis.arrays import Bytes, Floats
from analysis.faces import Face

SIDE = 224
# Where the five landmarks belong: SFace's arrangement, at twice its size.
TEMPLATE = 2 * np.array([(38.29, 51.70), (73.53, 51.50), (56.03, 71.74), (41.55, 92.37), (70.73, 92.20)])
# Where they usually lie in a face's box, for a detector that gives none.
IN_THE_BOX = np.array([(0.31, 0.40), (0.69, 0.40), (0.5, 0.60), (0.34, 0.79), (0.66, 0.79)])
PROFILE = 0.35  # The nose this far from between the eyes, in eye distances.
SHARP_EYE_DISTANCE = 20  # Pixels.


def rectified(rgb: Bytes, face: Face) -> Bytes:
    """(SIDE, SIDE, 3), by the least-squares turn, scale and shift. The paper also shears, which distorts a profile."""
    found, wanted = _landmarks(rgb, face) @ (1, 1j), TEMPLATE @ (1, 1j)
    centred = found - found.mean()
    turn = np.vdot(centred, wanted - wanted.mean()) / max(np.vdot(centred, centred).real, 1e-9)
    shift = wanted.mean() - turn * found.mean()
    matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    # Warping skips pixels, so a large face is warped large and then averaged down.
    larger = int(np.clip(np.ceil(1 / max(abs(turn), 1e-9)), 1, 6))
    warped = cv2.warpAffine(rgb, matrix * larger, (SIDE * larger,) * 2, borderMode=cv2.BORDER_REPLICATE)
    return cast(Bytes, cv2.resize(warped, (SIDE, SIDE), interpolation=cv2.INTER_AREA))


def grey_portrait(rectified: Bytes) -> Bytes:
    """The paper's 100 × 80 picture, from forehead to chin."""
    grey = cv2.cvtColor(rectified[24:, 32:-32], cv2.COLOR_RGB2GRAY)
    return cast(Bytes, cv2.resize(grey, (80, 100), interpolation=cv2.INTER_AREA))


def is_clear(rgb: Bytes, face: Face) -> bool:
    """Whether it is fit to group. Tiny faces resemble one another; so do profiles, and faces cut by the frame."""
    marks = _landmarks(rgb, face)
    left, right, nose = marks[:3] @ (1, 1j)
    eyes = abs(right - left)
    whole = np.minimum(marks, rgb.shape[1::-1] - marks).min() > eyes / 4
    return bool(whole and eyes >= SHARP_EYE_DISTANCE and abs(((nose - left) / (right - left)).real - 0.5) < PROFILE)


def _landmarks(rgb: Bytes, face: Face) -> Floats:
    box = face.box
    fractions = np.array(face.landmarks) if face.landmarks else IN_THE_BOX * (box.w, box.h) + (box.x, box.y)
    return np.asarray(fractions * rgb.shape[1::-1])
