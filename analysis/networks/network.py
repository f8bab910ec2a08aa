"""Small fitted neural networks that turn rows of cues into probabilities."""

import numpy as np

from analysis.arrays import Floats
from analysis.networks.dense import Readout


def probabilities(cues: Floats, readout: Readout) -> Floats:
    """One for each row. `readout` holds `layer0`, `layer1`...: each (inputs + 1, outputs), biases in the last row."""
    layers = [readout[name] for name in sorted(readout) if name.startswith("layer")]
    values: Floats = cues.astype(np.float32, copy=False)
    for layer in layers[:-1]:
        values = values @ layer[:-1]
        values += layer[-1]
        np.maximum(values, 0, out=values)
    return np.asarray(0.5 + 0.5 * np.tanh((values @ layers[-1][:-1, 0] + layers[-1][-1, 0]) / 2))
