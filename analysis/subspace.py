"""Principal components, and vectors of unit length."""

from dataclasses import dataclass

import numpy as np

from analysis.arrays import Floats


@dataclass(frozen=True)
class Subspace:
    mean: Floats  # (features,)
    axes: Floats  # (features, components), the strongest first.
    variances: Floats  # (components,)

    def project(self, vectors: Floats) -> Floats:
        return np.asarray((vectors - self.mean) @ self.axes)


def principal_subspace(samples: Floats, components: int) -> Subspace:
    """Fewer components come back if the samples span fewer."""
    samples = samples.astype(np.float32)
    mean = samples.mean(0)
    centred = samples - mean
    wide = centred.shape[1] > len(centred)  # Then the samples' own products are the smaller matrix.
    squares, vectors = np.linalg.eigh(centred @ centred.T if wide else centred.T @ centred)
    strongest = np.flatnonzero(squares > max(squares[-1] * 1e-5, 1e-9))[::-1][:components]
    squares, vectors = squares[strongest], vectors[:, strongest]
    return Subspace(mean, centred.T @ vectors / np.sqrt(squares) if wide else vectors, squares / len(samples))


def unit(vectors: Floats) -> Floats:
    """Scaled to length 1 along the last axis. Zero stays zero."""
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9))
