"""A photo's style as a Fisher vector: how its SIFT features depart from a Gaussian mixture of everyone's.

After Mao, Kakarala, Rajan and Castleman (2010), with the diagonal Fisher matrix of Perronnin and Dance (2007).
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from analysis.arrays import Bytes, Floats
from analysis.picture import Picture, shrunk
from analysis.subspace import Subspace, principal_subspace, unit

SIZE, KEYPOINTS, FEWEST_KEYPOINTS = 400, 500, 10
DIMENSIONS, GAUSSIANS, TRAINING_FEATURES = 48, 16, 30_000
# A set with Gaussians all its own fits them exactly, and then only their weights set it apart.
WEIGHTS_SHARE = 0.3


def sift_features(picture: Picture) -> Bytes:
    """(keypoints, 128). Each is described upright, since the way that things stand is part of a style."""
    grey, sift = shrunk(picture.grey, SIZE), cv2.SIFT.create(KEYPOINTS, contrastThreshold=0.02)
    places = dict.fromkeys((point.pt[0], point.pt[1], point.size, point.octave) for point in sift.detect(grey))
    upright = [cv2.KeyPoint(x, y, size, 0, 0, octave) for x, y, size, octave in places]
    return sift.compute(grey, upright[:KEYPOINTS])[1].astype(np.uint8) if upright else np.zeros((0, 128), np.uint8)


@dataclass(frozen=True)
class Vocabulary:
    subspace: Subspace
    mixture: Any  # scikit-learn's GaussianMixture.

    def fisher_vector(self, features: Bytes) -> Floats:
        """The gradient by each weight, mean and deviation, as signed square roots."""
        points, mixture = self.subspace.project(_rooted(features)), self.mixture
        shares = mixture.predict_proba(points) / len(points)
        offsets = (points[:, None] - mixture.means_) / np.sqrt(mixture.covariances_)
        by_mean, by_deviation = (np.einsum("pg,pgd->gd", shares, term) for term in (offsets, (offsets**2 - 1) / 2**0.5))
        by_weight, by_shape = shares.sum(0) - mixture.weights_, np.hstack([by_mean, by_deviation])
        scale = 1 / np.sqrt(mixture.weights_)
        return np.concatenate([WEIGHTS_SHARE * _flattened(by_weight * scale), _flattened(by_shape * scale[:, None])])


def learn_vocabulary(photos: Sequence[Bytes], seed: int = 0) -> Vocabulary:
    from sklearn.exceptions import ConvergenceWarning  # Slow to import.
    from sklearn.mixture import GaussianMixture

    random = np.random.default_rng(seed)
    sample = _rooted(np.vstack([random.permutation(rows)[: TRAINING_FEATURES // len(photos) + 1] for rows in photos]))
    subspace = principal_subspace(sample, DIMENSIONS)
    gaussians = min(GAUSSIANS, len(sample) // FEWEST_KEYPOINTS)
    mixture = GaussianMixture(gaussians, covariance_type="diag", reg_covar=1e-4, max_iter=30, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # A rough mixture serves as well.
        return Vocabulary(subspace, mixture.fit(subspace.project(sample).astype(np.float64)))


def _rooted(features: Bytes) -> Floats:
    return unit(np.sqrt(features, dtype=np.float32))


def _flattened(gradient: Floats) -> Floats:
    return unit(np.ravel(np.sign(gradient) * np.sqrt(abs(gradient)))).astype(np.float32)
